//! The computer opponent, and the better pilot that flies the demo.

use super::jet::{Body, Command, FIELD_HEIGHT, HIGHEST, Jet, LOWEST};
use super::solo::Solo;
use super::versus::Versus;
use core::ops::RangeInclusive;
use fastrand::Rng;

/// How long the computer sticks to a height. It never dodges, so it can be beaten by voice.
const PLAN_TICKS: RangeInclusive<u32> = 110..=220;
const AIM_ERROR: i32 = 30;
const SHOT_TICKS: RangeInclusive<u32> = 45..=90;

/// The autopilot weighs heights this far apart.
const HEIGHT_STEP: usize = 12;
/// Room left when dodging, since a hovering jet bobs.
const CLEARANCE: i32 = 5;
/// Threats further off than this many steps can wait.
const FORESIGHT_STEPS: i32 = 70;
/// The autopilot fires when its target is within this height of its own.
const AIM_TOLERANCE: i32 = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Computer {
    goal: i32,
    ticks_to_plan: u32,
    ticks_to_shot: u32,
}

impl Computer {
    /// Flies the right-hand jet.
    pub(super) fn command(&mut self, versus: &Versus, random: &mut Rng) -> Command {
        let [player, jet] = &versus.jets;
        if self.ticks_to_plan == 0 {
            self.ticks_to_plan = random.u32(PLAN_TICKS);
            let aim = player.y + random.i32(-AIM_ERROR..=AIM_ERROR);
            self.goal = welcome_buff(versus, jet).unwrap_or(aim);
        }
        let fire = self.ticks_to_shot == 0;
        if fire {
            self.ticks_to_shot = random.u32(SHOT_TICKS);
        }
        self.ticks_to_plan -= 1;
        self.ticks_to_shot -= 1;
        Command {
            lift: jet.y < self.goal,
            fire,
        }
    }
}

/// Flies the left-hand jet in versus mode.
pub(super) fn duel(versus: &Versus) -> Command {
    let [jet, rival] = &versus.jets;
    let wish = welcome_buff(versus, jet).unwrap_or(rival.y);
    let bullets = rival.bullets.iter().map(|bullet| &bullet.body);
    let bad_buffs = versus.buffs.iter().filter(|buff| !buff.kind.is_welcome());
    let threats = bullets.chain(bad_buffs.map(|buff| &buff.body));
    Command {
        lift: jet.y < safest_height(jet, wish, threats),
        fire: jet.can_fire(),
    }
}

/// Flies the jet in single mode.
pub(super) fn survive(solo: &Solo) -> Command {
    let jet = &solo.jet;
    let ahead = || solo.rocks.iter().filter(|rock| rock.x > jet.x());
    let farthest = ahead().max_by_key(|rock| rock.x);
    let wish = farthest.map_or(FIELD_HEIGHT / 2, |rock| rock.y);
    Command {
        lift: jet.y < safest_height(jet, wish, solo.rocks.iter()),
        fire: jet.can_fire() && ahead().any(|rock| (rock.y - jet.y).abs() < AIM_TOLERANCE),
    }
}

/// The height of a buff worth having that is drifting towards `jet`.
fn welcome_buff(versus: &Versus, jet: &Jet) -> Option<i32> {
    let mut buffs = versus.buffs.iter().filter(|buff| buff.kind.is_welcome());
    let coming = buffs.find(|buff| (jet.x() - buff.body.x) * buff.body.velocity > 0);
    coming.map(|buff| buff.body.y)
}

/// The height nearest to `wish` among those that meet the least danger.
fn safest_height<'a>(jet: &Jet, wish: i32, threats: impl Iterator<Item = &'a Body> + Clone) -> i32 {
    let heights = (LOWEST..=HIGHEST).step_by(HEIGHT_STEP).chain([HIGHEST]);
    let best = heights.min_by_key(|&goal| {
        let dangers = threats.clone().map(|threat| danger(jet, goal, threat));
        (dangers.sum::<i32>(), (goal - wish).abs())
    });
    best.unwrap_or(wish)
}

/// 0 if making for `goal` avoids `threat`, otherwise more the sooner it would hit.
fn danger(jet: &Jet, goal: i32, threat: &Body) -> i32 {
    if threat.velocity >= 0 {
        return 0;
    }
    let (across, up) = Jet::reach(threat);
    let gap = threat.x - jet.x();
    let arrives = ((gap - across) / -threat.velocity).max(0);
    let leaves = (gap + across) / -threat.velocity;
    if leaves < 0 || arrives > FORESIGHT_STEPS {
        return 0;
    }
    let [first, last] = [arrives, leaves].map(|steps| jet.height_after(steps, goal) - threat.y);
    let room = up + CLEARANCE;
    if first.min(last) >= room || first.max(last) <= -room {
        return 0;
    }
    // Being deeper in the threat's path counts too, so that a jet that is caught still leaves it.
    1 + FORESIGHT_STEPS - arrives + (room - last.abs()).max(0)
}
