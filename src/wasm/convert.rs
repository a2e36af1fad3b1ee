//! Values and errors on their way across the boundary.

use crate::base::diagnostic::{Error, Result};
use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PLANNER_ERROR: &str = r#"
/** What every function throws. Its `message` holds all the diagnostics, ready to print. */
export interface PlannerError extends Error {
    name: "PlannerError";
    kind: ErrorKind;
    diagnostics: Diagnostic[];
}"#;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("PlannerError");
        for (key, value) in [("kind", to_js(&error.kind)), ("diagnostics", to_js(&error.diagnostics))] {
            let _ = Reflect::set(&thrown, &key.into(), &value.unwrap_or_default());
        }
        thrown.into()
    }
}

pub(super) fn to_js<T: Serialize + ?Sized>(value: &T) -> Result<JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(|error| Error::internal(error.to_string()))
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        let message = format!("an argument has the wrong shape: {}", error.to_string().trim_start_matches("Error: "));
        Error::input(message, "Check it against the package's TypeScript types.")
    })
}

pub(crate) fn give<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    to_js(value).map(Ts::new_unchecked)
}

pub(crate) fn take<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Result<T> {
    from_js(value.js_value())
}

/// A panic would be a bare trap. It is thrown as any other error instead, with its message and its place.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(start, private)]
pub fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        wasm_bindgen::throw_val(
            Error::internal(format!("{}{place}", panic.payload_as_str().unwrap_or("a panic"))).into(),
        )
    }));
}
