//! Draws meshes with their hidden faces and lines removed.

use super::hiding::{self, ALONG_BITS, Normal, Pieces, SPOT_BITS, Spot};
use super::{Camera, FINE_BITS, Fine, Mesh, Point3, Pose, dot, excess_bits};
use crate::budget::cost;
use crate::{Canvas, Point};
use core::array::from_fn;
use heapless::Vec;

/// What is further than this from the middle of the camera's picture is left out. It is half as
/// much again as the screen, for a canvas that moves the picture.
const VIEW_REACH: i32 = 3072;

impl Canvas<'_> {
    /// Draws each mesh at its pose, as `camera` sees them, without the lines that any of them hides.
    ///
    /// Meshes and faces past [`Mesh::MAX_POINTS`] and [`Mesh::MAX_FACES_IN_VIEW`] are left out and
    /// counted as dropped strokes, so list what matters first. Detail is kept to a millionth of the
    /// distance to the furthest mesh. It takes about 6 KB of stack.
    ///
    /// ```
    /// use scope_gfx::{Camera, DisplayList, Mesh, Point3, Pose};
    ///
    /// const CORNERS: [Point3; 3] = [Point3::new(-50, 0, 0), Point3::new(50, 0, 0), Point3::new(0, 80, 0)];
    /// const SAIL: Mesh = Mesh::new(&CORNERS, &[&[0, 1, 2]]);
    /// let camera = Camera::new(Pose::at(Point3::new(0, 20, 0)));
    /// let [near, far] = [200, 900].map(|z| Pose::at(Point3::new(0, 0, z)));
    /// let mut list = DisplayList::new();
    /// list.canvas().solids(&camera, [(&SAIL, near), (&SAIL, far)]);
    /// assert_eq!(list.strokes().len(), 1);
    /// ```
    pub fn solids<'m>(
        &mut self,
        camera: &Camera,
        solids: impl IntoIterator<Item = (&'m Mesh<'m>, Pose), IntoIter: Clone>,
    ) {
        let solids = solids.into_iter();
        self.draw_solids(camera, &mut solids.clone(), &mut { solids });
    }

    /// Both iterators give the same solids: first to be measured, and then to be drawn.
    #[inline(never)]
    fn draw_solids<'m>(
        &mut self,
        camera: &Camera,
        to_measure: &mut dyn Iterator<Item = (&'m Mesh<'m>, Pose)>,
        to_draw: &mut dyn Iterator<Item = (&'m Mesh<'m>, Pose)>,
    ) {
        let extent = |(mesh, pose): &(&Mesh<'_>, Pose)| {
            let (center, radius) = (
                camera.see(pose.place(Point3::ZERO)),
                mesh.radius << FINE_BITS,
            );
            let furthest = center.iter().fold(0, |most, part| part.abs().max(most));
            (camera.may_see(center, radius, VIEW_REACH)).then_some(furthest + radius)
        };
        let furthest = to_measure.filter_map(|solid| extent(&solid)).max();
        let mut view = View {
            camera,
            shift: excess_bits(furthest.as_slice(), SPOT_BITS),
            spots: Vec::new(),
            spot_bounds: Vec::new(),
            faces: Vec::new(),
            face_bounds: Vec::new(),
        };
        for (mesh, pose) in to_draw.filter(|solid| extent(solid).is_some()) {
            view.add(mesh, &pose, self);
        }
        self.spend(cost::SOLID_POINT * view.spots.len() as u32);
        for (index, face) in view.faces.iter().enumerate() {
            let next_corners = face.corners().skip(1).chain(face.corners());
            let sides = if face.is_line() {
                1
            } else {
                face.indices.len()
            };
            for (from, to) in face.corners().zip(next_corners).take(sides) {
                view.draw_edge([from, to], index, self);
            }
        }
    }
}

/// A coarse box on the camera's picture, which rules out most pairs of an edge and a face.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    min: [u8; 2],
    max: [u8; 2],
}

impl Bounds {
    const CELL_SHIFT: u32 = 5;
    /// For a point that is behind the camera, and so for any face that reaches there.
    const EVERYWHERE: Self = Self {
        min: [0; 2],
        max: [u8::MAX; 2],
    };
    const VIEW: Self = Self {
        min: [128 - (VIEW_REACH >> Self::CELL_SHIFT) as u8; 2],
        max: [128 + (VIEW_REACH >> Self::CELL_SHIFT) as u8; 2],
    };

    fn of(point: Point) -> Self {
        let offset = point - Point::CENTER;
        let cell = |part: i32| (128 + (part >> Self::CELL_SHIFT)).clamp(0, 255) as u8;
        let min = [cell(offset.x), cell(offset.y)];
        Self { min, max: min }
    }

    fn with(self, other: Self) -> Self {
        Self {
            min: from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> bool {
        self.min[0] <= other.max[0]
            && other.min[0] <= self.max[0]
            && self.min[1] <= other.max[1]
            && other.min[1] <= self.max[1]
    }
}

/// A face that is turned towards the camera, or a line.
struct Face<'m> {
    indices: &'m [u16],
    /// Where its mesh's points start among the view's.
    first_spot: u16,
    normal: Normal,
}

impl Face<'_> {
    fn corners(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (self.indices.iter()).map(|index| usize::from(self.first_spot + index))
    }

    fn is_line(&self) -> bool {
        self.indices.len() == 2
    }
}

struct View<'v, 'm> {
    camera: &'v Camera,
    /// How many bits a [`Fine`] position loses to become a [`Spot`].
    shift: u32,
    spots: Vec<Spot, { Mesh::MAX_POINTS }>,
    spot_bounds: Vec<Bounds, { Mesh::MAX_POINTS }>,
    faces: Vec<Face<'m>, { Mesh::MAX_FACES_IN_VIEW }>,
    face_bounds: Vec<Bounds, { Mesh::MAX_FACES_IN_VIEW }>,
}

impl<'m> View<'_, 'm> {
    fn add(&mut self, mesh: &Mesh<'m>, pose: &Pose, canvas: &mut Canvas<'_>) {
        let first_spot = self.spots.len();
        if first_spot + mesh.points.len() > Mesh::MAX_POINTS {
            return canvas.lose_stroke();
        }
        for &point in mesh.points {
            let seen = self.camera.see(pose.place(point));
            let bounds = self.camera.project_seen(seen).map(Bounds::of);
            self.spots
                .extend([from_fn(|part| (seen[part] >> self.shift) as i32)]);
            self.spot_bounds
                .extend([bounds.unwrap_or(Bounds::EVERYWHERE)]);
        }
        canvas.spend(cost::SOLID_FACE * mesh.faces.len() as u32);
        for &indices in mesh.faces {
            let mut face = Face {
                indices,
                first_spot: first_spot as u16,
                normal: [0; 3],
            };
            face.normal = hiding::normal(face.corners().map(|corner| self.spots[corner]));
            let on_face = self.spots[first_spot + usize::from(indices[0])];
            if !face.is_line() && dot(face.normal, on_face) >= 0 {
                continue;
            }
            let bounds = face.corners().map(|corner| self.spot_bounds[corner]);
            if bounds.clone().all(|corner| corner == Bounds::EVERYWHERE) {
                continue;
            }
            match bounds
                .reduce(Bounds::with)
                .filter(|all| all.overlaps(&Bounds::VIEW))
            {
                Some(bounds) if self.faces.push(face).is_ok() => self.face_bounds.extend([bounds]),
                Some(_) => canvas.lose_stroke(),
                None => {}
            }
        }
    }

    fn draw_edge(&self, ends: [usize; 2], owner: usize, canvas: &mut Canvas<'_>) {
        let edge = [self.spots[ends[0]], self.spots[ends[1]]];
        let bounds = self.spot_bounds[ends[0]].with(self.spot_bounds[ends[1]]);
        canvas.spend(cost::SOLID_EDGE + cost::EDGE_PAST_FACE * self.faces.len() as u32);
        let mut pieces = Pieces::whole();
        for (index, face_bounds) in self.face_bounds.iter().enumerate() {
            if face_bounds.overlaps(&bounds) && index != owner {
                canvas.spend(cost::EDGE_OVER_FACE);
                self.cut(&mut pieces, ends, owner, index);
                if pieces.0.is_empty() {
                    return;
                }
            }
        }
        let at = |along: u32| -> Fine {
            from_fn(|part| {
                let (from, to) = (i64::from(edge[0][part]), i64::from(edge[1][part]));
                (from + (((to - from) * i64::from(along)) >> ALONG_BITS)) << self.shift
            })
        };
        for piece in &pieces.0 {
            self.camera
                .draw_line([at(piece.start), at(piece.end)], canvas);
        }
    }

    /// Takes from the edge between `ends` what the face at `index` hides, or draws in its place.
    #[inline(never)] // Leaves the loop over the bounds all of a Cortex-M's registers.
    fn cut(&self, pieces: &mut Pieces, ends: [usize; 2], owner: usize, index: usize) {
        let face = &self.faces[index];
        let is_corner = |end: usize| face.corners().any(|corner| corner == end);
        let shares = [is_corner(ends[0]), is_corner(ends[1])];
        if shares == [true; 2] {
            if index < owner || hiding::are_parallel(face.normal, self.faces[owner].normal) {
                pieces.0.clear();
            }
            return;
        }
        let edge = [self.spots[ends[0]], self.spots[ends[1]]];
        let on_face = self.spots[usize::from(face.first_spot + face.indices[0])];
        let height = |end: usize| match shares[end] {
            true => 0,
            false => hiding::height_above(edge[end], on_face, face.normal),
        };
        let corners = face.corners().map(|corner| self.spots[corner]);
        if let Some(hidden) = hiding::hidden_part(edge, [height(0), height(1)], corners) {
            pieces.remove(&hidden);
        }
    }
}
