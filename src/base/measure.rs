//! Time, money and ratios as distinct integers, so that every platform computes the same plan.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use tsify::Tsify;

macro_rules! quantity {
    ($name:ident, $per_whole:expr) => {
        impl $name {
            pub const ZERO: Self = Self(0);

            pub fn saturating_sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }

            pub fn times(self, count: u64) -> Self {
                Self(self.0.saturating_mul(count))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::ZERO, Add::add)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_f64(self.0 as f64 / $per_whole)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                f64::deserialize(deserializer).map(|whole| Self((whole * $per_whole).round() as u64))
            }
        }
    };
}

/// A duration. It counts milliseconds, and is written out as seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Tsify)]
pub struct Time(pub u64);
quantity!(Time, 1e3);

impl Time {
    pub const SECOND: Self = Self(1_000);
    pub const MINUTE: Self = Self(60_000);

    pub const fn seconds(seconds: u64) -> Self {
        Self(seconds * 1_000)
    }

    pub const fn minutes(minutes: u64) -> Self {
        Self(minutes * 60_000)
    }

    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1e3).round() as u64)
    }

    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / 1e3
    }

    pub fn as_minutes(self) -> f64 {
        self.0 as f64 / Self::MINUTE.0 as f64
    }

    pub fn rounded_up_to(self, step: Self) -> Self {
        Self(self.0.div_ceil(step.0.max(1)).saturating_mul(step.0.max(1)))
    }
}

/// Rounded for people: `0.4s`, `42s`, `9m 31s`, `1h 10m`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tenths, seconds) = (self.0.div_ceil(100), self.0.saturating_add(500) / 1_000);
        let minutes = (seconds + 30) / 60;
        match seconds {
            0..10 if tenths % 10 != 0 => write!(f, "{}.{}s", tenths / 10, tenths % 10),
            0..10 => write!(f, "{}s", tenths / 10),
            10..60 => write!(f, "{seconds}s"),
            60..3600 if seconds % 60 == 0 => write!(f, "{minutes}m"),
            60..3600 => write!(f, "{}m {}s", seconds / 60, seconds % 60),
            _ if minutes % 60 == 0 => write!(f, "{}h", minutes / 60),
            _ => write!(f, "{}h {}m", minutes / 60, minutes % 60),
        }
    }
}

/// An amount of money. It counts billionths of a dollar, and is written out as dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Tsify)]
pub struct Money(pub u64);
quantity!(Money, 1e9);

impl Money {
    pub fn from_dollars(dollars: f64) -> Self {
        Self((dollars * 1e9).round() as u64)
    }

    pub fn as_dollars(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// What `time` costs when this is the price of a minute.
    pub fn for_time(self, time: Time) -> Self {
        Self(Ratio::new(time.0, Time::MINUTE.0).apply(self.0))
    }
}

/// Cents, and up to two more digits under a dollar: `$12.50`, `$0.828`, `$0.0763`.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |step: u64| self.0.saturating_add(step / 2) / step;
        match rounded(100_000) {
            small @ 0..10_000 if small % 10 != 0 => write!(f, "$0.{small:04}"),
            small @ 0..10_000 if small % 100 != 0 => write!(f, "$0.{:03}", small / 10),
            _ => write!(f, "${}.{:02}", rounded(10_000_000) / 100, rounded(10_000_000) % 100),
        }
    }
}

/// What one job or several are charged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    /// The time that is charged for.
    pub time: Time,
    pub cost: Money,
}

impl Bill {
    /// A job pays for its time, rounded up to its runner's billing `step`, at the `price` of a minute.
    pub fn of_job(time: Time, step: Time, price: Money) -> Self {
        let time = time.rounded_up_to(step);
        Self { time, cost: price.for_time(time) }
    }
}

impl Sum for Bill {
    fn sum<I: Iterator<Item = Self>>(bills: I) -> Self {
        bills.fold(Self::default(), |sum, bill| Self { time: sum.time + bill.time, cost: sum.cost + bill.cost })
    }
}

/// An exact multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub numerator: u64,
    pub denominator: u64,
}

impl Default for Ratio {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ratio {
    pub const ZERO: Self = Self::new(0, 1);
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(numerator: u64, denominator: u64) -> Self {
        Self { numerator, denominator: if denominator == 0 { 1 } else { denominator } }
    }

    /// To the nearest millionth.
    pub fn from_f64(value: f64) -> Self {
        Self::new((value * 1e6).round() as u64, 1_000_000)
    }

    pub fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    pub fn inverse(self) -> Self {
        Self::new(self.denominator, self.numerator)
    }

    /// The scaled time, rounded up.
    pub fn of(self, time: Time) -> Time {
        Time(self.apply(time.0))
    }

    fn apply(self, value: u64) -> u64 {
        match value.checked_mul(self.numerator) {
            Some(product) => product.div_ceil(self.denominator),
            None => (u128::from(value) * u128::from(self.numerator))
                .div_ceil(u128::from(self.denominator))
                .try_into()
                .unwrap_or(u64::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_say_them() {
        let shown = [0, 1, 2_500, 9_990, 42_400, 59_600, 571_200, 3_599_700, 4_200_000].map(|ms| Time(ms).to_string());
        assert_eq!(shown, ["0s", "0.1s", "2.5s", "10s", "42s", "1m", "9m 31s", "1h", "1h 10m"]);
    }

    #[test]
    fn money_keeps_the_digits_that_matter() {
        let shown =
            [0.0, 0.21, 0.828, 0.076286, 0.99999, 12.499].map(|dollars| Money::from_dollars(dollars).to_string());
        assert_eq!(shown, ["$0.00", "$0.21", "$0.828", "$0.0763", "$1.00", "$12.50"]);
    }

    #[test]
    fn each_job_is_rounded_up_to_its_own_step() {
        let job = |seconds, step| Bill::of_job(Time::seconds(seconds), step, Money::from_dollars(0.006));
        let bill = |seconds, dollars| Bill { time: Time::seconds(seconds), cost: Money::from_dollars(dollars) };
        assert_eq!([job(60, Time::MINUTE), job(61, Time::MINUTE)], [bill(60, 0.006), bill(120, 0.012)]);
        assert_eq!([job(61, Time::SECOND), job(0, Time::MINUTE)], [bill(61, 0.0061), bill(0, 0.0)]);
        assert_eq!([job(1, Time::MINUTE); 2].into_iter().sum::<Bill>(), bill(120, 0.012));
    }

    #[test]
    fn huge_products_saturate() {
        assert_eq!(Ratio::new(3, 2).of(Time(u64::MAX)), Time(u64::MAX));
        assert_eq!(Ratio::new(1 << 40, 1 << 41).of(Time(1 << 40)), Time(1 << 39));
    }
}
