//! What workflow runs really took and cost.

mod figures;
mod measure;
mod page;
mod qualify;
mod replies;
mod request;
mod saved_plan;

pub use figures::RunReport;
pub use measure::{ClassUse, MeasuredJob, MeasuredRun};
pub use qualify::{Qualification, Shape};
pub use request::RunReportRequest;
pub use saved_plan::SavedPlan;
