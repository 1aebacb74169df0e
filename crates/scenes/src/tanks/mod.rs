//! Tanks: a duel among blocks and pyramids, in solid 3D. The idea is from Atari's Battlezone.

mod models;

use scope_console::prelude::*;

const KILLS_TO_WIN: u32 = 3;
const EYE_HEIGHT: i32 = 300;
const SPEED: i32 = 14;
const TURN: Angle = Angle::from_degrees(1);
const ENEMY_SPEED: i32 = 6;
const ENEMY_TURN: Angle = Angle::from_bits(70);
const ENEMY_ARRIVES_AT: i32 = 4500;
const ENEMY_RELOAD_TICKS: u32 = 7 * TICKS_PER_SECOND;
const SHELL_SPEED: i32 = 70;
const SHELL_TICKS: u32 = 90;
/// Of a tank or an obstacle.
const RADIUS: i32 = 300;
const DYING_TICKS: u32 = TICKS_PER_SECOND;

const SHOT: Effect = Effect::noise(84, 8);
const EXPLOSION: Effect = Effect::noise(62, 45);

/// Where they stand, seen from above.
const OBSTACLES: [(&Mesh, Point); 10] = [
    (&models::BLOCK, xy(-900, 1900)),
    (&models::PYRAMID, xy(-1500, 3300)),
    (&models::PYRAMID, xy(1500, 2500)),
    (&models::BLOCK, xy(2700, 5200)),
    (&models::BLOCK, xy(3200, 300)),
    (&models::PYRAMID, xy(-3600, 900)),
    (&models::PYRAMID, xy(-400, 7000)),
    (&models::BLOCK, xy(-4400, 5000)),
    (&models::PYRAMID, xy(1300, -2800)),
    (&models::BLOCK, xy(-2200, -2500)),
];

/// The game.
pub struct Tanks {
    player: Tank,
    enemy: Tank,
    kills: u32,
    ticks: u32,
    /// When the player was hit.
    died_at: Option<u32>,
    debris: Particles<24>,
    random: Random,
}

struct Tank {
    pose: Pose,
    /// Its shell, and how many ticks that has left.
    shell: Option<(Pose, u32)>,
}

/// Where a pose is, seen from above.
fn on_map(pose: &Pose) -> Point {
    xy(pose.position().x, pose.position().z)
}

fn is_blocked(area: Circle) -> bool {
    (OBSTACLES.iter()).any(|&(_, at)| area.hits(Circle::new(at, RADIUS)))
}

impl Tank {
    /// Turns to the left, or to the right by a negative angle, and drives on unless it is blocked.
    fn drive(&mut self, turn: Angle, distance: i32) {
        self.pose = self.pose.yawed(turn);
        let ahead = self.pose.advanced(distance);
        if !is_blocked(Circle::new(on_map(&ahead), RADIUS)) {
            self.pose = ahead;
        }
    }

    fn fire(&mut self, audio: &mut Audio) {
        if self.shell.is_none() {
            self.shell = Some((self.pose.advanced(RADIUS), SHELL_TICKS));
            audio.play(SHOT);
        }
    }

    /// Moves its shell, and says whether that hit `target`.
    fn shell_hits(&mut self, target: &Pose) -> bool {
        let Some((pose, ticks)) = self.shell.take() else {
            return false;
        };
        let next = pose.advanced(SHELL_SPEED);
        let hit =
            Segment::new(on_map(&pose), on_map(&next)).hits(Circle::new(on_map(target), RADIUS));
        if !hit && ticks > 0 && !is_blocked(Circle::new(on_map(&next), 0)) {
            self.shell = Some((next, ticks - 1));
        }
        hit
    }

    /// How far to its left `other` is.
    fn bearing(&self, other: &Self) -> i32 {
        let offset = self.pose.relative(other.pose.position());
        xy(offset.z, -offset.x).angle().to_degrees()
    }
}

impl Tanks {
    fn camera(&self) -> Camera {
        Camera::new(self.player.pose.moved((0, EYE_HEIGHT, 0))).field_of_view(60)
    }

    fn send_enemy(&mut self) {
        let [bearing, heading] = [60, 180].map(|most| TURN * self.random.between(-most..=most));
        let mut pose = self.player.pose.yawed(bearing).advanced(ENEMY_ARRIVES_AT);
        while is_blocked(Circle::new(on_map(&pose), RADIUS)) {
            pose = pose.advanced(RADIUS);
        }
        self.enemy.pose = pose.yawed(heading);
    }
}

impl Game<'_> for Tanks {
    const TITLE: &'static str = "TANKS";
    const INSTRUCTIONS: &'static [&'static str] = &["CROSS: DRIVE AND TURN", "A: FIRE"];

    fn start(_: Cartridge, _stage: usize, seed: u32) -> Option<Self> {
        let [player, enemy] = [Pose::at(Point3::ZERO); 2].map(|pose| Tank { pose, shell: None });
        let mut game = Self {
            player,
            enemy,
            kills: 0,
            ticks: 0,
            died_at: None,
            debris: Particles::new(),
            random: Random::new(seed),
        };
        game.send_enemy();
        Some(game)
    }

    fn tick(&mut self, input: &Input, audio: &mut Audio) {
        self.ticks += 1;
        self.debris.tick(Vector::from((0, -1)));
        if self.died_at.is_some() {
            return;
        }
        let axis = |more, less| i32::from(input.held(more)) - i32::from(input.held(less));
        let turn = TURN * axis(Buttons::LEFT, Buttons::RIGHT);
        (self.player).drive(turn, SPEED * axis(Buttons::UP, Buttons::DOWN));
        if input.pressed(Buttons::A) {
            self.player.fire(audio);
        }

        let bearing = self.enemy.bearing(&self.player);
        let is_far = (on_map(&self.enemy.pose) - on_map(&self.player.pose)).length() > 5 * RADIUS;
        (self.enemy).drive(
            ENEMY_TURN * bearing.signum(),
            ENEMY_SPEED * i32::from(is_far),
        );
        if self.ticks.is_multiple_of(ENEMY_RELOAD_TICKS) {
            self.enemy.fire(audio);
        }

        if self.player.shell_hits(&self.enemy.pose) {
            if let Some(at) = self.camera().project(self.enemy.pose.position()) {
                self.debris.burst(at, 24, 30, 45);
            }
            audio.play(EXPLOSION);
            self.kills += 1;
            self.send_enemy();
        }
        if self.enemy.shell_hits(&self.player.pose) {
            audio.play(EXPLOSION);
            self.died_at = Some(self.ticks);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let dead_ticks = self
            .died_at
            .map_or(0, |tick| self.ticks - tick)
            .min(DYING_TICKS);
        let mut canvas = canvas.faded((100 - 100 * dead_ticks / DYING_TICKS) as u8);

        let shells = [self.player.shell, self.enemy.shell].into_iter().flatten();
        let standing = |&(mesh, at): &(_, Point)| (mesh, Pose::at(Point3::new(at.x, 0, at.y)));
        let solids = [
            (&models::TANK, self.enemy.pose),
            (&models::SKYLINE, Pose::at(self.player.pose.position())),
        ];
        let solids = (solids.into_iter())
            .chain(shells.map(|(pose, _)| (&models::SHELL, pose)))
            .chain(OBSTACLES.iter().map(standing));
        /// What a board spends on the rules, and on placing the solids.
        const INSTRUCTIONS: u32 = 30_000;
        canvas.spend(INSTRUCTIONS);
        canvas.solids(&self.camera(), solids);
        self.debris.draw(&mut canvas);

        let mut sight = canvas.at(Point::CENTER);
        sight.polyline([(-120, -200), (-120, -300), (120, -300), (120, -200)]);
        let style = TextStyle::new(180).vertical_align(VerticalAlign::Top);
        let (kills, bearing) = (self.kills, self.player.bearing(&self.enemy));
        canvas.text(xy(100, 4000), style, format_args!("{kills}/{KILLS_TO_WIN}"));
        let side = if bearing < 0 { "RIGHT" } else { "LEFT" };
        let text = format_args!("ENEMY {}° {side}", bearing.abs());
        canvas.text(xy(4000, 4000), style.align(Align::Right), text);
    }

    fn ending(&self) -> Option<Ending> {
        if self.kills == KILLS_TO_WIN {
            return Some(
                Ending::new(Outcome::Won, "VICTORY").with_record(Record::Time(self.ticks)),
            );
        }
        (self.ticks >= self.died_at? + DYING_TICKS).then(|| Ending::new(Outcome::Lost, "DESTROYED"))
    }

    fn autopilot(&self) -> Controls {
        Controls::pad(match self.player.bearing(&self.enemy) {
            2.. => Buttons::LEFT | Buttons::UP,
            ..-1 => Buttons::RIGHT | Buttons::UP,
            _ if self.ticks.is_multiple_of(20) => Buttons::A,
            _ => Buttons::UP,
        })
    }
}

/// The game as a scene, for a board's `show` or a `Sketch`. It plays itself until a button is held.
pub fn scene() -> impl FnMut(&mut Canvas, Buttons) -> Audio {
    let (mut game, mut input, mut has_player) = (None::<Tanks>, Input::default(), false);
    move |canvas, pad| {
        has_player |= !pad.is_empty();
        if game.as_ref().is_none_or(|game| game.ending().is_some()) {
            game = Tanks::start(
                Cartridge::EMPTY,
                0,
                game.as_ref().map_or(0, |last| last.ticks),
            );
        }
        let mut audio = Audio::default();
        if let Some(game) = &mut game {
            input.advance(if has_player {
                Controls::pad(pad)
            } else {
                game.autopilot()
            });
            game.tick(&input, &mut audio);
            game.draw(canvas);
        }
        audio
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use scope_console::Start;

    fn outcome(player: impl Fn(&Arcade) -> Controls) -> Option<Outcome> {
        let arcade: &mut Arcade = &mut Arcade::of::<Tanks>(Ok(Cartridge::EMPTY));
        arcade.start(Start::named("tanks"));
        (0..60 * TICKS_PER_SECOND).find_map(|_| {
            arcade.update(player(arcade));
            arcade.outcome()
        })
    }

    #[test]
    fn the_autopilot_wins_and_standing_still_loses() {
        assert_eq!(outcome(|arcade| arcade.autopilot()), Some(Outcome::Won));
        assert_eq!(outcome(|_| Controls::default()), Some(Outcome::Lost));
    }
}
