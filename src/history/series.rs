//! What a few noisy samples say. Samples are positive, and oldest first.

/// Samples this close to the middle are never taken for wild.
const CALM: f64 = 1.15;
/// The band around the middle reaches this many times as far as the median sample does.
const BAND_WIDTH: f64 = 4.0;
const MAX_BAND: f64 = 2.0;
/// The weight of a sample beside that of the one after it.
const DECAY: f64 = 0.75;

pub fn push<T>(samples: &mut Vec<T>, sample: T, most: usize) {
    samples.drain(..(samples.len() + 1).saturating_sub(most));
    samples.push(sample);
}

/// The value at which half of the weight is reached. Of no values, zero.
fn weighted_median(mut weighted: Vec<(f64, f64)>) -> f64 {
    weighted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut left = weighted.iter().map(|entry| entry.1).sum::<f64>() / 2.0;
    let middle = weighted.iter().find(|entry| {
        left -= entry.1;
        left < 0.0
    });
    middle.map_or(0.0, |entry| entry.0)
}

/// Of two middle values, the greater. Of none, zero. It counts instead of sorting: there are few, and it is asked often.
fn median_by(values: &[f64], key: impl Fn(f64) -> f64) -> f64 {
    let is_middle = |&middle: &f64| {
        let count = |counts: fn(f64, f64) -> bool| values.iter().filter(|&&value| counts(key(value), middle)).count();
        count(|a, b| a < b) <= values.len() / 2 && count(|a, b| a <= b) > values.len() / 2
    };
    values.iter().map(|&value| key(value)).find(is_middle).unwrap_or_default()
}

pub fn median(values: &[f64]) -> f64 {
    weighted_median(values.iter().map(|&value| (value, 1.0)).collect())
}

/// The factor between two values, whichever is greater.
pub fn apart(a: f64, b: f64) -> f64 {
    (a / b).max(b / a)
}

/// The middle of the samples, and the factor within which they usually lie.
fn band(samples: &[f64]) -> (f64, f64) {
    let middle = median_by(samples, |sample| sample);
    let distance = median_by(samples, |sample| apart(sample, middle) - 1.0);
    let floor = if samples.len() < 3 { CALM * CALM } else { CALM };
    (middle, (1.0 + BAND_WIDTH * distance).clamp(floor, MAX_BAND))
}

/// A mean that favours recent samples. One wild sample is left out; two in a row are the new truth.
pub fn typical(samples: &[f64]) -> Option<f64> {
    let first = *samples.first()?;
    let (least, most) = samples.iter().fold((first, first), |(least, most), &x| (x.min(least), x.max(most)));
    if most <= least * CALM {
        return Some(recent_mean(samples, &|_| true));
    }
    for start in 1..samples.len().saturating_sub(1) {
        let ((middle, width), since) = (band(&samples[..start]), &samples[start..]);
        if since.iter().all(|&x| x > middle * width) || since.iter().all(|&x| x < middle / width) {
            return typical(since);
        }
    }
    let (middle, width) = band(if samples.len() == 2 { &samples[..1] } else { samples });
    Some(recent_mean(samples, &|sample| apart(sample, middle) <= width))
}

fn recent_mean(samples: &[f64], counts: &dyn Fn(f64) -> bool) -> f64 {
    let add = |(sum, weight): (f64, f64), sample: &f64| (sum * DECAY + sample, weight * DECAY + 1.0);
    let (sum, weight) = samples.iter().filter(|&&sample| counts(sample)).fold((0.0, 0.0), add);
    sum / weight
}

/// How many times longer units took than was thought, from pairs of thought and taken. Units that went their own way
/// are left out.
pub fn common_ratio(pairs: &[(f64, f64)]) -> Option<f64> {
    let middle = weighted_median(pairs.iter().map(|(thought, taken)| (taken / thought, thought.sqrt())).collect());
    let usual = pairs.iter().filter(|(thought, taken)| apart(taken / thought, middle) <= MAX_BAND);
    let (thought, taken) = usual.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    (thought > 0.0).then(|| taken / thought)
}

#[cfg(test)]
mod tests {
    use super::typical;

    #[test]
    fn one_wild_sample_is_ignored_and_two_in_a_row_are_believed() {
        for (samples, expected) in [
            (&[10.0, 100.0][..], 10.0),
            (&[10.0, 0.1], 10.0),
            (&[100.0, 10.0, 10.0], 10.0),
            (&[10.0, 100.0, 10.0], 10.0),
            (&[10.0, 10.0, 10.0, 10.0, 14.0], 10.0),
            (&[10.0, 10.0, 100.0, 10.0, 100.0], 10.0),
            (&[10.0, 10.0, 10.0, 14.0, 14.0], 14.0),
            (&[10.0, 10.0, 10.0, 3.0, 3.0], 3.0),
            (&[10.0, 10.0, 20.0, 20.0, 100.0], 20.0),
        ] {
            assert!((typical(samples).unwrap() - expected).abs() < 1e-9, "{samples:?} gave {:?}", typical(samples));
        }
    }
}
