use scope_piezo::link::{Cue, Receiver, Sender};

/// Both ends, with the pin set up to 14 ms late in each tick.
struct Wire {
    sender: Sender,
    receiver: Receiver,
    level: bool,
    ticks: u32,
    random: fastrand::Rng,
}

impl Wire {
    /// What the receiver makes of each millisecond of one tick.
    fn tick(&mut self, cue: Cue) -> Vec<Option<Cue>> {
        let length_ms = (self.ticks + 1) * 1000 / 60 - self.ticks * 1000 / 60;
        let late_ms = self.random.u32(..=14);
        self.ticks += 1;
        let listen = |ms| {
            if ms == late_ms {
                self.level = self.sender.tick(cue);
            }
            self.receiver.tick(self.level)
        };
        (0..length_ms).map(listen).collect()
    }
}

#[test]
fn every_cue_arrives_and_none_is_ever_misheard() {
    let mut wire = Wire {
        sender: Sender::new(),
        receiver: Receiver::default(),
        level: false,
        ticks: 0,
        random: fastrand::Rng::with_seed(1),
    };
    let mut last = Cue::default();
    let connecting: Vec<_> = (0..50).flat_map(|_| wire.tick(last)).collect();
    assert_eq!(
        (connecting[0], connecting[connecting.len() - 1]),
        (None, Some(last))
    );

    for (song, paused) in (0..=u8::MAX).flat_map(|song| [(song, true), (song, false)]) {
        let cue = Cue { song, paused };
        // The longest message takes 33 ticks, and the change comes at any point of the last.
        let tick_count = wire.random.u32(35..70);
        let mut heard: Vec<_> = (0..tick_count).flat_map(|_| wire.tick(cue)).collect();
        heard.dedup();
        assert_eq!(heard, [Some(last), Some(cue)]);
        last = cue;
    }

    let unplugged = (0..2001).map(|_| wire.receiver.tick(false));
    assert_eq!(unplugged.last(), Some(None));
}

#[test]
fn ten_minutes_of_noise_connect_nothing() {
    let (mut receiver, mut random) = (Receiver::default(), fastrand::Rng::with_seed(2));
    let mut level = false;
    for _ in 0..600_000 {
        level ^= random.u8(..8) == 0;
        assert_eq!(receiver.tick(level), None);
    }
}
