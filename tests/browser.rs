//! The boundary, as a browser calls it.
#![cfg(target_arch = "wasm32")]

use ci_planner::wasm::api::{Planner, check_config};
use js_sys::{JSON, Reflect};
use serde_json::{Value, json};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn argument<T: Tsify>(value: Value) -> Ts<T> {
    Ts::new_unchecked(JSON::parse(&value.to_string()).unwrap())
}

fn data(value: &JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(value).unwrap())).unwrap()
}

fn plan(top: &str) -> Value {
    let text = format!("version: 1\n{top}\nsuites: {{ s: {{ list: ls, run: 't {{units}}' }} }}");
    let planner = Planner::new(&argument(json!({ "config": { "path": "c.yml", "text": text } }))).unwrap();
    let timings = json!({ "path": "t.json", "text": r#"{ "a": 30, "b": 30, "c": 20, "d": 20, "e": 20 }"# });
    let found = json!({ "suite": "s", "units": ["a", "b", "c", "d", "e"], "timings": [timings] });
    data(&planner.plan(&argument(json!({ "found": [found] }))).unwrap().to_json().unwrap().js_value())
}

#[wasm_bindgen_test]
fn a_plan_crosses_as_plain_objects() {
    let plan = plan("objective: fastest\nmax-jobs: 2");
    let seconds: Vec<_> = plan["jobs"].as_array().unwrap().iter().map(|job| &job["groups"][0]["seconds"]).collect();
    assert_eq!(seconds, [60, 60]);
}

#[wasm_bindgen_test]
fn the_browser_supplies_a_random_seed() {
    assert_ne!(plan("seed: random")["seed"], plan("seed: random")["seed"]);
}

#[wasm_bindgen_test]
fn an_error_carries_its_diagnostics() {
    let error =
        JsValue::from(check_config(&argument(json!({ "path": "c.yml", "text": "version: 1\nsuties:" }))).unwrap_err());
    assert!(error.is_instance_of::<js_sys::Error>());
    let diagnostics = data(&Reflect::get(&error, &"diagnostics".into()).unwrap());
    assert_eq!((&diagnostics[0]["place"]["line"], &diagnostics[0]["file"]), (&json!(2), &json!("c.yml")));
}

/// Nothing can follow a panic, so this test's name puts it last.
#[wasm_bindgen_test]
fn z_a_panic_is_thrown_with_its_message_and_place() {
    ci_planner::wasm::convert::throw_panics();
    let panics = wasm_bindgen::closure::Closure::<dyn Fn()>::new(|| panic!("a planted fault"));
    let error = panics.as_ref().unchecked_ref::<js_sys::Function>().call0(&JsValue::NULL).unwrap_err();
    let message = String::from(error.unchecked_into::<js_sys::Error>().message());
    assert!(message.starts_with("a planted fault at tests/browser.rs:"), "{message}");
}
