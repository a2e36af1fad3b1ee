//! On a terminal, a last line that keeps changing. Elsewhere, a plain line at each step and now and then.

use crate::base::measure::Time;
use crate::base::text::{printable, shortened};
use crate::host::need::Say;
use crate::host::{Host, Ui};
use futures_util::future::{Either, select};
use std::pin::pin;

const REDRAW: Time = Time(500);
const PLAIN_LINE: Time = Time::seconds(30);

#[derive(Clone, Copy)]
pub(super) struct ProgressLine<'a>(pub &'a Host);

impl ProgressLine<'_> {
    /// The terminal's width, if the line is redrawn there.
    fn width(self) -> Option<usize> {
        self.0.machine().stderr.filter(|_| self.0.var("TERM").as_deref() != Some("dumb")).map(|terminal| terminal.width)
    }

    fn draw(self, line: &str) {
        if let Some(width) = self.width() {
            self.0
                .say(Say::Stderr { text: format!("\r{}\x1b[K", shortened(&printable(line), width.saturating_sub(1))) });
        }
    }

    pub fn show(self, line: &str) {
        if self.width().is_some() { self.draw(line) } else { Ui(self.0).log(line) }
    }

    /// A line that stays.
    pub fn say(self, line: &str) {
        self.draw("");
        Ui(self.0).log(line);
    }

    /// Shows `line` again and again while `work` lasts.
    pub async fn during<T>(self, line: impl Fn() -> String, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        loop {
            let pause = pin!(self.0.sleep(if self.width().is_some() { REDRAW } else { PLAIN_LINE }));
            if let Either::Left((result, _)) = select(work.as_mut(), pause).await {
                self.draw("");
                return result;
            }
            self.show(&line());
        }
    }
}
