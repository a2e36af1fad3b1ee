//! Groups side by side on one machine's cores: the longest that fits starts first.

use crate::base::measure::Time;
use std::cmp::Reverse;

#[derive(Clone, Debug, Default)]
pub struct Slot {
    pub time: Time,
    pub cores: u32,
    /// Slots that must end before it starts.
    pub after: Vec<u32>,
    /// Slots that must not run at the same time, in order. The relation is symmetric.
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
    slots: Vec<Slot>,
    cores: u32,
    state: State,
}

impl Schedule {
    pub fn new(mut slots: Vec<Slot>, cores: u32) -> Self {
        slots.iter_mut().for_each(|slot| slot.cores = slot.cores.clamp(1, cores));
        let mut waiting: Vec<u32> = (0..slots.len() as u32).collect();
        waiting.sort_unstable_by_key(|&index| (Reverse(slots[index as usize].time), index));
        Self { state: State { waiting, running: Vec::new(), ended: vec![false; slots.len()] }, slots, cores }
    }

    fn start_in(&self, state: &mut State, now: Time) -> Vec<u32> {
        let State { waiting, running, ended } = state;
        let mut free = self.cores - running.iter().map(|&(_, index)| self.slots[index as usize].cores).sum::<u32>();
        let (mut started, mut place) = (Vec::new(), 0);
        while free > 0 && place < waiting.len() {
            let (index, slot) = (waiting[place], &self.slots[waiting[place] as usize]);
            let may_start = slot.cores <= free
                && running.iter().all(|(_, other)| slot.clashes.binary_search(other).is_err())
                && slot.after.iter().all(|&other| ended[other as usize]);
            if may_start {
                free -= slot.cores;
                running.push((now + slot.time, index));
                started.push(waiting.remove(place));
            } else {
                place += 1;
            }
        }
        started
    }

    /// The slots to start now.
    pub fn start(&mut self, now: Time) -> Vec<u32> {
        let mut state = std::mem::take(&mut self.state);
        let started = self.start_in(&mut state, now);
        self.state = state;
        started
    }

    pub fn end(&mut self, slot: u32) {
        self.state.end(slot);
    }

    /// Nothing more starts.
    pub fn stop(&mut self) {
        self.state.waiting.clear();
    }

    pub fn running(&self) -> impl Iterator<Item = u32> {
        self.state.running.iter().map(|&(_, slot)| slot)
    }

    pub fn ended(&self) -> usize {
        self.state.ended.iter().filter(|&&ended| ended).count()
    }

    /// A slot that is overdue is taken to end at once.
    pub fn time_left(&self, now: Time) -> Time {
        let (mut state, mut clock) = (self.state.clone(), now);
        loop {
            self.start_in(&mut state, clock);
            let Some(&(end, slot)) = state.running.iter().min() else { return clock - now };
            clock = clock.max(end);
            state.end(slot);
        }
    }
}

impl State {
    fn end(&mut self, slot: u32) {
        self.running.retain(|&(_, other)| other != slot);
        self.ended[slot as usize] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slot(seconds: u64, cores: u32) -> Slot {
        Slot { time: Time::seconds(seconds), cores, ..Slot::default() }
    }

    fn length(slots: Vec<Slot>, cores: u32) -> u64 {
        Schedule::new(slots, cores).time_left(Time::ZERO).0 / 1_000
    }

    #[test]
    fn cores_are_filled_but_never_overfilled() {
        assert_eq!(length(vec![slot(10, 1), slot(10, 1), slot(20, 1)], 2), 20);
        assert_eq!(length(vec![slot(30, 3), slot(20, 2), slot(10, 1)], 4), 50);
        assert_eq!(length(vec![slot(10, 16), slot(10, 1)], 4), 20);
    }

    #[test]
    fn order_and_clashes_hold() {
        assert_eq!(length(vec![slot(5, 1), Slot { after: vec![0], ..slot(20, 1) }], 4), 25);
        let apart = |other| Slot { clashes: vec![other], ..slot(10, 1) };
        assert_eq!(length(vec![apart(1), apart(0), slot(10, 1)], 4), 20);
    }

    #[test]
    fn the_time_left_follows_what_happens() {
        let mut schedule = Schedule::new(vec![slot(10, 1), slot(30, 1), slot(20, 1)], 2);
        assert_eq!(schedule.start(Time::ZERO), [1, 2]);
        assert_eq!(schedule.time_left(Time::seconds(25)), Time::seconds(10));
        schedule.end(1);
        assert_eq!(schedule.start(Time::seconds(26)), [0]);
    }
}
