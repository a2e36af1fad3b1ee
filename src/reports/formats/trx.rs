//! The TRX files of `dotnet test`.

use crate::base::diagnostic::Result;
use crate::reports::format::{Format, Syntax};
use crate::reports::report::{Case, CaseBlock, CaseStatus, tell};
use crate::reports::xml::{Tag, Tags};
use rustc_hash::FxHashMap;

pub const FORMAT: Format = Format { name: "TRX", syntax: Syntax::Xml { roots: &["TestRun"], read } };

/// `TestRun`, `Results`, then a result. Deeper ones are data rows, whose time is part of their parent's.
const RESULT_DEPTH: usize = 3;

fn read(tags: &mut Tags) -> Result<Vec<CaseBlock>> {
    let (mut cases, mut ids) = (Vec::new(), Vec::new());
    let mut methods: FxHashMap<String, usize> = FxHashMap::default();
    let (mut definitions, mut defining) = (Vec::new(), String::new());
    while let Some(tag) = tags.next()? {
        let Tag::Open(element) = tag else { continue };
        match element.name() {
            "UnitTestResult" if tags.depth == RESULT_DEPTH => {
                let status = match element.get("outcome").as_str() {
                    "Failed" | "Error" | "Timeout" | "Aborted" => CaseStatus::Failed,
                    "NotExecuted" | "NotRunnable" | "Inconclusive" | "Pending" => CaseStatus::Skipped,
                    _ => CaseStatus::Passed,
                };
                let seconds = tags.seconds(&element, "duration");
                cases.push(Case { name: element.get("testName"), seconds, status, ..Case::default() });
                ids.push(element.get("testId"));
            }
            "Message" | "StackTrace" if tags.depth > RESULT_DEPTH + 2 => {
                cases.last_mut().into_iter().for_each(|case: &mut Case| tell(&mut case.message, &tags.text()));
            }
            "UnitTest" => defining = element.get("id"),
            "TestMethod" => {
                methods.insert(std::mem::take(&mut defining), definitions.len());
                definitions.push((element.get("className"), element.get("name")));
            }
            _ => {}
        }
    }
    for (case, id) in cases.iter_mut().zip(&ids) {
        if let Some((class, method)) = methods.get(id).map(|&index| &definitions[index]) {
            // MSTest adds the assembly after a comma.
            case.class = class.split(',').next().unwrap_or_default().to_owned();
            case.name.clone_from(method);
        }
    }
    Ok(vec![CaseBlock { cases, ..CaseBlock::default() }])
}
