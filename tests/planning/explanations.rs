use crate::assert_says;
use crate::support::*;
use ci_planner::base::text::Terminal;
use ci_planner::plan::{Curves, Found, Planner, Range};
use ci_planner::render::{explain::explain, frontier, summary::summary};

const WIDE: Terminal = Terminal { colour: false, width: 500 };

fn config() -> String {
    format!(
        "{EXACT}target: 5m\nrunners:\n  slow: {{ {BARE} }}\n  fast: {{ price: 0.1, speed: 2, setup: 0s, wait: 0s }}\n\
         profiles: {{ thrifty: {{ runners: slow }} }}\nsuites: {{ s: {{ {LISTED} }}, later: {{ run: x, at: main }} }}"
    )
}

fn found() -> [Found; 1] {
    [named_units("s", &[("long.py", 480.0), ("a.py", 60.0), ("b.py", 60.0)])]
}

fn explained(name: Option<&str>) -> String {
    explain(&planned(&config(), &found()), name).map_or_else(|error| error.to_string(), |page| page.terminal(WIDE))
}

#[test]
fn the_overview_prices_what_binds() {
    // Four minutes at 10 cents on the fast class, against eight at a cent.
    assert_says!(
        explained(None),
        "The critical path: 4m",
        "Splitting `long.py` of suite `s` in 4 would save $0.32 a run"
    );
}

#[test]
fn a_unit_a_job_and_a_suite_are_explained() {
    assert_says!(
        explained(Some("long")),
        "is in j1",
        "by a timing file",
        "not even alone on `slow`",
        "it would end at 8m, past the target"
    );
    assert_says!(explained(Some("j2")), "j2 on `slow`", "it costs");
    assert_says!(explained(Some("later")), "does not run", "it runs at `main`");
    assert_says!(explained(Some(".py")), "is part of 3 units");
    assert_says!(explained(Some("latre")), "Did you mean `later`?");
}

#[test]
fn the_frontier_sets_profiles_side_by_side() {
    let planner = Planner::new(request(&config())).unwrap();
    let range = Range { targets: vec!["10m,5m".into()], all_profiles: true, ..Range::default() };
    let curves = Curves::of(&planner, &inputs(&found()), &range).unwrap();
    let points = |curve: usize| {
        curves.curves[curve].points.iter().map(|point| (point.on_time, point.cost.as_dollars())).collect::<Vec<_>>()
    };
    assert_eq!(points(0), [(true, 0.42), (true, 0.1)]);
    assert_eq!(points(1), [(false, 0.1), (true, 0.1)]);
    assert_says!(frontier::page(&curves).terminal(WIDE), "thrifty", "missed: 8m");
    let usual = Curves::of(&planner, &inputs(&found()), &Range::default()).unwrap().curves.remove(0).points;
    assert!(
        usual.len() > 2 && usual.windows(2).all(|pair| pair[0].target < pair[1].target && pair[0].cost >= pair[1].cost)
    );
}

#[test]
fn the_summary_has_the_figures_and_keeps_names_as_text() {
    let hostile = "<img src=x>|`\u{1b}[2J\n::error::[a](b)";
    let plan = plan(&config(), &[named_units("s", &[(hostile, 1200.0)])]);
    let page = summary(&plan, 100);
    assert_says!(
        page.markdown(),
        "| Wall time | 20m | 5m |",
        "if every job timed out",
        "| Measured | 100% |",
        "| `slow` | 1 |"
    );
    for text in [page.markdown(), page.terminal(WIDE)] {
        assert!(!text.contains('\u{1b}') && !text.contains("\n::"), "{text}");
    }
}
