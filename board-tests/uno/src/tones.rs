//! Finds the notes in a pin's edges, as a listener with a frequency counter would.

/// Longer than half a cycle of C2, which is 7.6 ms.
const SILENCE_MS: f64 = 9.0;

/// A burst of edges between two silences.
#[derive(Clone, Debug)]
pub struct Tone {
    edges_ms: Vec<f64>,
}

impl Tone {
    pub(crate) fn find_all(edges_ms: &[f64]) -> Vec<Self> {
        let bursts = edges_ms.chunk_by(|before, after| after - before < SILENCE_MS);
        bursts.map(Self::new).collect()
    }

    /// The tone with these edges, the first of them rising.
    pub fn new(edges_ms: &[f64]) -> Self {
        let edges_ms = edges_ms.to_vec();
        Self { edges_ms }
    }

    /// Its first edge.
    pub fn start_ms(&self) -> f64 {
        self.edges_ms[0]
    }

    /// Its last edge.
    pub fn end_ms(&self) -> f64 {
        self.edges_ms[self.edges_ms.len() - 1]
    }

    /// Whether it leaves the pin low.
    pub fn ends_low(&self) -> bool {
        self.edges_ms.len().is_multiple_of(2)
    }

    /// The pitch of each cycle, from one rising edge to the next, as a fractional MIDI key.
    pub fn cycle_pitches(&self) -> Vec<f64> {
        let rises = self.rises_ms();
        rises
            .windows(2)
            .map(|rise| pitch(rise[1] - rise[0]))
            .collect()
    }

    /// The pitch of all its cycles together, as a fractional MIDI key.
    pub fn pitch(&self) -> f64 {
        let rises = self.rises_ms();
        let cycle_count = rises.len() - 1;
        pitch((rises[cycle_count] - rises[0]) / cycle_count as f64)
    }

    /// The nearest MIDI key.
    pub fn key(&self) -> u8 {
        self.pitch().round() as u8
    }

    fn rises_ms(&self) -> Vec<f64> {
        self.edges_ms.iter().step_by(2).copied().collect()
    }
}

fn pitch(period_ms: f64) -> f64 {
    const A4_KEY: f64 = 69.0;
    const A4_PERIOD_MS: f64 = 1000.0 / 440.0;
    A4_KEY + 12.0 * (A4_PERIOD_MS / period_ms).log2()
}
