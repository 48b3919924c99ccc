//! Fits the lengths that a model would give its symbols to the times that the words have.

/// The frames by which a word may end before or after its time. It keeps the model's own rhythm, and is too little for
/// the lips to be seen to disagree.
const SLACK: f32 = 6.0;
/// The most frames for a symbol before the first word or after the last.
const LONGEST_REST: f32 = 6.0;

/// The frames for each symbol. Word `n` has those from `edges[n]` to `edges[n + 1]`, and should end `ends[n]` frames
/// after the first starts.
pub(super) fn fit(natural: &[f32], edges: &[usize], ends: &[f32]) -> Vec<f32> {
    let natural: Vec<f32> = natural.iter().map(|&frames| if frames >= 1.0 { frames.min(100.0) } else { 1.0 }).collect();
    let mut lengths: Vec<f32> = natural.iter().map(|frames| frames.min(LONGEST_REST)).collect();
    let total = |symbols: &[f32]| symbols.iter().sum::<f32>();
    let (whole, end) = (total(&natural[edges[0]..edges[ends.len()]]), ends[ends.len() - 1]);
    let pace = whole.clamp(end - SLACK, end + SLACK) / whole;

    let (mut unfitted, mut now) = (0.0, 0.0);
    for (word, &end) in edges.windows(2).zip(ends) {
        let symbols = word[0]..word[1];
        let own = total(&natural[symbols.clone()]);
        unfitted += own * pace;
        // Every symbol keeps a frame if there is room, so that no sound is lost. The rest is shared by their lengths.
        let room = (unfitted.clamp(end - SLACK, end + SLACK) - now).max(0.0);
        let least = (room / symbols.len() as f32).min(1.0);
        let kept = if room < own { least } else { 0.0 };
        let share = (room - kept * symbols.len() as f32) / (own - kept * symbols.len() as f32).max(f32::EPSILON);
        for at in symbols {
            let next = now + kept + (natural[at] - kept) * share;
            (lengths[at], now) = (next.round() - now.round(), next);
        }
    }
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_keep_their_own_lengths_as_far_as_their_times_allow() {
        let natural = [20.0, 2.0, 1.0, 30.0, 4.0, 1.0, 5.0, 9.0];
        assert_eq!(fit(&natural, &[1, 4, 7], &[33.0, 43.0]), [6.0, 2.0, 1.0, 30.0, 4.0, 1.0, 5.0, 6.0]);
        assert_eq!(fit(&natural, &[1, 4, 7], &[10.0, 36.0]), [6.0, 1.0, 1.0, 14.0, 10.0, 3.0, 13.0, 6.0]);
    }
}
