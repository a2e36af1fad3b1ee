//! Plans natively. Standard input is a JSON list of `[request, inputs]`, as the library's `Planner` takes them, and
//! each plan is printed on a line.

use ci_planner::plan::{Inputs, Planner, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs: Vec<(Request, Inputs)> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    for (request, inputs) in runs {
        println!("{}", serde_json::to_string(&Planner::new(request)?.plan(&inputs)?.plan)?);
    }
    Ok(())
}
