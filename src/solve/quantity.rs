//! Time and money as the search and the bounds compute with them.
//!
//! Each type is one `f64`, which is exact for whole numbers of any real size, alike on every platform, and free of
//! overflow. Only operations that make sense compile: a `Rate` times `Millis` is a `Cost`, and a `Cost` plus `Millis`
//! is an error.
//!
//! Design: Numbers.

use crate::base::measure::{Money, Ratio, Time};
use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

/// One arithmetic operator. `$wrap` builds the result, and each operand is read through `Raw`.
macro_rules! operator {
    ($trait:ident $method:ident, $left:ty, $right:ty => $result:ty, $wrap:expr) => {
        impl $trait<$right> for $left {
            type Output = $result;
            #[inline(always)]
            fn $method(self, other: $right) -> $result {
                $wrap(self.raw().$method(other.raw()))
            }
        }
    };
}

/// A quantity adds to its own kind, scales by a number, and divides by its own kind to give a number.
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name(pub f64);

        impl $name {
            pub const ZERO: Self = Self(0.0);
            /// Stands for "none" where a least value is sought.
            pub const MAX: Self = Self(f64::MAX);
        }

        impl Raw for $name {
            #[inline(always)]
            fn raw(self) -> f64 {
                self.0
            }
        }

        operator!(Add add, $name, $name => $name, $name);
        operator!(Sub sub, $name, $name => $name, $name);
        operator!(Mul mul, $name, f64 => $name, $name);
        operator!(Mul mul, f64, $name => $name, $name);
        operator!(Div div, $name, f64 => $name, $name);
        operator!(Div div, $name, $name => f64, f64::from);

        impl AddAssign for $name {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl SubAssign for $name {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl Sum for $name {
            #[inline(always)]
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::ZERO, Add::add)
            }
        }

        // The derived comparisons go through `partial_cmp`, which a build for size does not reduce to one instruction.
        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.0.partial_cmp(&other.0)
            }
            #[inline(always)]
            fn lt(&self, other: &Self) -> bool {
                self.0 < other.0
            }
            #[inline(always)]
            fn le(&self, other: &Self) -> bool {
                self.0 <= other.0
            }
            #[inline(always)]
            fn gt(&self, other: &Self) -> bool {
                self.0 > other.0
            }
            #[inline(always)]
            fn ge(&self, other: &Self) -> bool {
                self.0 >= other.0
            }
        }
    };
}

/// `$a` times `$b` is `$product`, in either order, and `$product` over `$b` is `$a`.
macro_rules! product {
    ($a:ident * $b:ident = $product:ty, $wrap:expr) => {
        operator!(Mul mul, $a, $b => $product, $wrap);
        operator!(Mul mul, $b, $a => $product, $wrap);
        operator!(Div div, $product, $b => $a, $a);
    };
}

trait Raw {
    fn raw(self) -> f64;
}

impl Raw for f64 {
    #[inline(always)]
    fn raw(self) -> f64 {
        self
    }
}

quantity! {
    /// A time in milliseconds. The length of a real job is always a whole number of them.
    Millis
}
quantity! {
    /// Money in billionths of a dollar.
    Cost
}
quantity! {
    /// Money for each millisecond.
    Rate
}
quantity! {
    /// A plain amount, such as a number of jobs, for each millisecond.
    PerMilli
}
product!(Rate * Millis = Cost, Cost);
product!(PerMilli * Millis = f64, f64::from);
product!(Cost * PerMilli = Rate, Rate);

impl Millis {
    pub const ONE: Self = Self(1.0);
    pub const MINUTE: Self = Self::of(Time::MINUTE);
    /// Longer than any plan, yet small enough that sums with it stay exact.
    pub const FOREVER: Self = Self(1e15);

    pub const fn of(time: Time) -> Self {
        Self(time.0 as f64)
    }

    /// Rounded down, and never below zero.
    pub fn to_time(self) -> Time {
        Time(self.0 as u64)
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    pub fn ceil(self) -> Self {
        Self(self.0.ceil())
    }

    #[inline(always)]
    pub fn round(self) -> Self {
        Self(self.0.round())
    }

    #[inline(always)]
    pub fn rounded_up_to(self, step: Self) -> Self {
        (self / step).ceil() * step
    }

    #[inline(always)]
    pub fn rounded_down_to(self, step: Self) -> Self {
        (self / step).floor() * step
    }

    /// This time, in the proportion of `part` to `whole`.
    pub fn in_proportion(self, part: Self, whole: Self) -> Self {
        Self(self.0 * part.0 / whole.0)
    }

    pub fn geometric_mean(self, other: Self) -> Self {
        Self((self.0 * other.0).sqrt())
    }
}

impl Cost {
    /// The cost of what cannot be done.
    pub const INFINITY: Self = Self(f64::INFINITY);

    pub fn of(money: Money) -> Self {
        Self(money.0 as f64)
    }

    pub fn to_money(self) -> Money {
        Money(self.0 as u64)
    }

    pub fn is_infinite(self) -> bool {
        self.0.is_infinite()
    }
}

/// `f64::min` is a library call in wasm, and this is not.
#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A `Ratio` that rounds as `Ratio::of` does.
#[derive(Clone, Copy)]
pub struct Factor {
    numerator: f64,
    denominator: f64,
}

impl Factor {
    pub fn new(ratio: Ratio) -> Self {
        Self { numerator: ratio.numerator as f64, denominator: ratio.denominator as f64 }
    }

    pub fn plus_one(self) -> Self {
        Self { numerator: self.numerator + self.denominator, ..self }
    }

    #[inline(always)]
    pub fn of(self, time: Millis) -> Millis {
        (time * self.numerator / self.denominator).ceil()
    }

    /// The longest time that scales to `room` or less.
    #[inline(always)]
    pub fn within(self, room: Millis) -> Millis {
        min((room * self.denominator / self.numerator).floor(), Millis::FOREVER)
    }

    pub fn value(self) -> f64 {
        self.numerator / self.denominator
    }
}

/// A `model::Length` in the search's numbers, or the room for one. The bill follows the expected time, and every limit
/// holds the cautious time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub expected: Millis,
    pub cautious: Millis,
}

impl Extent {
    #[inline(always)]
    pub fn both(time: Millis) -> Self {
        Self { expected: time, cautious: time }
    }

    #[inline(always)]
    pub fn fits(self, room: Self) -> bool {
        self.expected <= room.expected && self.cautious <= room.cautious
    }

    #[inline(always)]
    pub fn shorter(self) -> Millis {
        min(self.expected, self.cautious)
    }
}

impl Add for Extent {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { expected: self.expected + other.expected, cautious: self.cautious + other.cautious }
    }
}

impl Sub for Extent {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { expected: self.expected - other.expected, cautious: self.cautious - other.cautious }
    }
}
