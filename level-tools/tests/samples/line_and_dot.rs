/// Routed by `level-tools svg`, and centred on the origin.
pub const SAMPLE: scope_gfx::Shape<'static> = {
    use scope_gfx::{Pen, Shape, Step};
    Shape::new(&[
        Step::new(1920, -200, Pen::Jump),
        Step::new(1920, -200, Pen::Draw),
        Step::new(1920, 200, Pen::Jump),
        Step::new(-1920, 200, Pen::DrawHalf),
        Step::new(1920, 200, Pen::Retrace),
    ])
};
