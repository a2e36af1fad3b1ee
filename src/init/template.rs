//! Text with gaps, and values that stay values in YAML.

/// Replaces each `%name%` that has a value. What a value holds is never looked at again.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('%') {
        let gap = values.iter().find_map(|(name, value)| Some((*value, after.strip_prefix(name)?.strip_prefix('%')?)));
        let (value, next) = gap.unwrap_or(("%", after));
        filled += before;
        filled += value;
        rest = next;
    }
    filled + rest
}

/// A YAML string that is safe inside `[]` and `{}` too. JSON's quoting is YAML's.
pub fn scalar(text: &str) -> String {
    let plain = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "./_-@".contains(c))
        && text.parse::<f64>().is_err()
        && !["true", "false", "null", ".inf", ".nan"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

/// One value, or a list of several.
pub fn sequence(values: &[String]) -> String {
    match &values.iter().map(|value| scalar(value)).collect::<Vec<_>>()[..] {
        [value] => value.clone(),
        values => format!("[{}]", values.join(", ")),
    }
}

/// Each line with this many more spaces, and a line ending.
pub fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}\n", "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_not_filled_in_turn() {
        assert_eq!(fill("%a% 5% %b%%", &[("a", "%b%"), ("b", "x")]), "%b% 5% x%");
    }

    #[test]
    fn only_harmless_words_go_unquoted() {
        assert_eq!(["main", ".nvmrc", "True", ".5", "1.10", "a,b", ""].map(scalar).join(" "), {
            r#"main .nvmrc "True" ".5" "1.10" "a,b" """#
        });
    }
}
