//! Groups side by side on one machine's cores: the longest that fits starts first.

use crate::base::measure::Time;
use crate::base::order::Order;
use std::cmp::Reverse;

#[derive(Clone, Debug, Default)]
pub struct Booking {
    pub time: Time,
    pub cores: u32,
    /// Bookings that must end before it starts.
    pub after: Vec<u32>,
    /// Bookings that must not run at the same time, in order. The relation is symmetric.
    pub clashes: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct State {
    /// Longest first.
    waiting: Vec<u32>,
    /// Each with the time at which it should end.
    running: Vec<(Time, u32)>,
    ended: Vec<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    bookings: Vec<Booking>,
    cores: u32,
    state: State,
}

impl Schedule {
    pub fn new(mut bookings: Vec<Booking>, cores: u32) -> Self {
        bookings.iter_mut().for_each(|booking| booking.cores = booking.cores.clamp(1, cores));
        let mut waiting: Vec<u32> = (0..bookings.len() as u32).collect();
        waiting.order_by_key(|&index| (Reverse(bookings[index as usize].time), index));
        Self { state: State { waiting, running: Vec::new(), ended: vec![false; bookings.len()] }, bookings, cores }
    }

    fn start_in(&self, state: &mut State, now: Time) -> Vec<u32> {
        let State { waiting, running, ended } = state;
        let mut free = self.cores - running.iter().map(|&(_, index)| self.bookings[index as usize].cores).sum::<u32>();
        let (mut started, mut place) = (Vec::new(), 0);
        while free > 0 && place < waiting.len() {
            let (index, booking) = (waiting[place], &self.bookings[waiting[place] as usize]);
            let may_start = booking.cores <= free
                && running.iter().all(|(_, other)| booking.clashes.binary_search(other).is_err())
                && booking.after.iter().all(|&other| ended[other as usize]);
            if may_start {
                free -= booking.cores;
                running.push((now + booking.time, index));
                started.push(waiting.remove(place));
            } else {
                place += 1;
            }
        }
        started
    }

    /// The bookings to start now.
    pub fn start(&mut self, now: Time) -> Vec<u32> {
        let mut state = std::mem::take(&mut self.state);
        let started = self.start_in(&mut state, now);
        self.state = state;
        started
    }

    pub fn end(&mut self, booking: u32) {
        self.state.end(booking);
    }

    /// Nothing more starts.
    pub fn stop(&mut self) {
        self.state.waiting.clear();
    }

    pub fn running(&self) -> impl Iterator<Item = u32> {
        self.state.running.iter().map(|&(_, booking)| booking)
    }

    pub fn ended(&self) -> usize {
        self.state.ended.iter().filter(|&&ended| ended).count()
    }

    /// A booking that is overdue is taken to end at once.
    pub fn time_left(&self, now: Time) -> Time {
        let (mut state, mut clock) = (self.state.clone(), now);
        loop {
            self.start_in(&mut state, clock);
            let Some(&(end, booking)) = state.running.iter().min() else { return clock - now };
            clock = clock.max(end);
            state.end(booking);
        }
    }
}

impl State {
    fn end(&mut self, booking: u32) {
        self.running.retain(|&(_, other)| other != booking);
        self.ended[booking as usize] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn booking(seconds: u64, cores: u32) -> Booking {
        Booking { time: Time::seconds(seconds), cores, ..Booking::default() }
    }

    fn length(bookings: Vec<Booking>, cores: u32) -> u64 {
        Schedule::new(bookings, cores).time_left(Time::ZERO).0 / 1_000
    }

    #[test]
    fn cores_are_filled_but_never_overfilled() {
        assert_eq!(length(vec![booking(10, 1), booking(10, 1), booking(20, 1)], 2), 20);
        assert_eq!(length(vec![booking(30, 3), booking(20, 2), booking(10, 1)], 4), 50);
        assert_eq!(length(vec![booking(10, 16), booking(10, 1)], 4), 20);
    }

    #[test]
    fn order_and_clashes_hold() {
        assert_eq!(length(vec![booking(5, 1), Booking { after: vec![0], ..booking(20, 1) }], 4), 25);
        let apart = |other| Booking { clashes: vec![other], ..booking(10, 1) };
        assert_eq!(length(vec![apart(1), apart(0), booking(10, 1)], 4), 20);
    }

    #[test]
    fn the_time_left_follows_what_happens() {
        let mut schedule = Schedule::new(vec![booking(10, 1), booking(30, 1), booking(20, 1)], 2);
        assert_eq!(schedule.start(Time::ZERO), [1, 2]);
        assert_eq!(schedule.time_left(Time::seconds(25)), Time::seconds(10));
        schedule.end(1);
        assert_eq!(schedule.start(Time::seconds(26)), [0]);
    }
}
