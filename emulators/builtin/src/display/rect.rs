//! Rectangles.

use palm_db::ui::Bounds;

/// A rectangle in 160×160 coordinates. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub(crate) const SCREEN: Self = Self::new(0, 0, 160, 160);

    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            left: x,
            top: y,
            right: x + width,
            bottom: y + height,
        }
    }

    pub(crate) fn of(bounds: Bounds) -> Self {
        Self::new(
            bounds.x.into(),
            bounds.y.into(),
            bounds.width.into(),
            bounds.height.into(),
        )
    }

    /// How far it is across.
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// How far it is down.
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub(crate) fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The same rectangle on the screen, if it was relative to `window`.
    pub(crate) fn within(self, window: Self) -> Self {
        Self::new(
            self.left + window.left,
            self.top + window.top,
            self.width(),
            self.height(),
        )
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.width() + 2 * by,
            self.height() + 2 * by,
        )
    }

    pub(crate) fn meet(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        Self {
            left,
            top,
            right: right.max(left),
            bottom: bottom.max(top),
        }
    }
}
