//! Keeps the code's links to its design page, and the page's links to the code, from going stale.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn page() -> String {
    fs::read_to_string(root().join("docs/design/solver.md")).unwrap()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn every_section_that_the_code_names_exists() {
    let page = page();
    let headings: Vec<&str> =
        page.lines().filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1)).collect();
    let mut links = 0;
    for path in sources(&root().join("src/solve")) {
        for line in fs::read_to_string(&path).unwrap().lines() {
            let Some((_, sections)) = line.split_once(" Design: ") else { continue };
            for section in sections.trim_end_matches('.').split(", ") {
                assert!(headings.contains(&section), "{} names \"{section}\"", path.display());
                links += 1;
            }
        }
    }
    assert!(links > 0);
}

#[test]
fn every_file_that_the_page_links_to_exists() {
    let page = page();
    let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
    for target in targets {
        assert!(root().join("docs/design").join(target).exists(), "{target}");
    }
}
