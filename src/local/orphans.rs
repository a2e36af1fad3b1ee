//! Build output whose source a copy lacks. Few builds remove such a file, so it would be packed or run as if it were there.

use crate::base::paths::split_path;
use rustc_hash::FxHashMap;

const SOURCE_ENDINGS: [&str; 22] = [
    "ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "py", "pyx", "java", "kt", "scala", "cs",
    "c", "cc", "cpp", "proto", "scss", "coffee",
];

/// What a file's name has in common with those that are made of it: `cart.test` for `cart.test.ts`.
fn stem(path: &str) -> &str {
    let name = split_path(path).1;
    name.rsplit_once('.').filter(|(_, ending)| SOURCE_ENDINGS.contains(ending)).map_or(name, |(stem, _)| stem)
}

/// Of `outputs`, those that are named more like one of the `lacking` files than like any that is `present`.
pub(super) fn among<'a>(outputs: &'a [String], lacking: &[String], present: &[&str]) -> Vec<&'a String> {
    let mut sources: FxHashMap<&str, Vec<(&str, bool)>> = FxHashMap::default();
    for (path, is_present) in
        lacking.iter().map(|path| (path.as_str(), false)).chain(present.iter().map(|&path| (path, true)))
    {
        sources.entry(stem(path)).or_default().push((path, is_present));
    }
    let is_orphan = |output: &&String| {
        let (folder, name) = split_path(output);
        let ends = name.match_indices(['.', '$']).map(|(at, _)| at).chain([name.len()]);
        let shared_folders =
            |source: &str| folder.rsplit('/').zip(split_path(source).0.rsplit('/')).take_while(|(a, b)| a == b).count();
        let likeliest = ends.rev().find_map(|end| sources.get(&name[..end])).into_iter().flatten();
        likeliest
            .map(|&(source, is_present)| (shared_folders(source), is_present))
            .max()
            .is_some_and(|(_, is_present)| !is_present)
    };
    outputs.iter().filter(is_orphan).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn output_goes_with_the_source_that_it_is_named_most_like() {
        let owned = |paths: &[&str]| paths.iter().map(|&path| path.to_owned()).collect::<Vec<_>>();
        let lacking = owned(&["src/b.test.ts", "src/new/index.ts", "src/shop/rates.json", "secrets.txt", "A.java"]);
        let orphans =
            ["dist/b.test.js", "dist/b.test.d.ts", "dist/new/index.js", "build/shop/rates.json", "out/A$1.class"];
        let outputs = owned(&[&orphans[..], &["dist/b.js", "dist/index.js", "local/secrets.json"]].concat());
        assert_eq!(super::among(&outputs, &lacking, &["src/b.ts", "src/index.ts"]), orphans);
    }
}
