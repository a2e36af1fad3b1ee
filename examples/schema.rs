//! Prints the config's JSON Schema. `scripts/build` saves it as `schema.json`.

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use schemars::generate::SchemaSettings;
    use schemars::transform::RecursiveTransform;
    use serde_json::json;

    let unwrap_lines = RecursiveTransform(|schema: &mut schemars::Schema| {
        if let Some(description) = schema.get_mut("description") {
            *description = description.as_str().unwrap_or_default().replace('\n', " ").into();
        }
    });
    let generator = SchemaSettings::draft07().with_transform(unwrap_lines).into_generator();
    let mut schema = generator.into_root_schema_for::<ci_planner::config::File>();
    schema.insert("title".into(), json!("ci-planner config"));
    schema.insert("required".into(), json!(["version", "suites"]));
    println!("{:#}", schema.as_value());
}

#[cfg(target_arch = "wasm32")]
fn main() {}
