//! What a config will cost, beside what its base costs.

mod approval;
mod compare;
mod costs;
mod page;
mod request;
mod unknowns;

pub use approval::approvers;
pub use compare::Forecast;
pub use costs::{Costs, DAYS_A_MONTH, Spending};
pub use request::{ConfigInputs, ForecastRequest};
pub use unknowns::WorkflowChange;
