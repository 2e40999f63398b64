//! The event queue.

use crate::form::Form;
pub use crate::keys::Key;
use crate::keys::Meaning;
use palmos_sys as sys;

/// An event, as the system gives it.
pub struct Event(sys::EventType);

/// What an event is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The wait ran out, or the system woke the app for no reason.
    Nothing,
    /// The pen came down; see [`Event::pen`].
    PenDown,
    /// A key, a button or a Graffiti stroke; see [`Event::key`].
    Key,
    /// A button on a form or a menu item was chosen; see [`Event::id`].
    Command,
    /// A form must be drawn again; see [`Event::id`].
    Update,
    /// The app must exit.
    Stop,
    /// Something that only the system acts on.
    Other,
}

/// A window that has come to the front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entered {
    /// The active form's.
    Form,
    /// One of its menus'.
    Menu,
}

impl Event {
    /// No event.
    // SAFETY: an event is integers and raw pointers, and kind 0 is `nilEvent`.
    pub const NOTHING: Event = Event(unsafe { core::mem::zeroed() });

    /// A press of the Memo Pad button.
    pub fn memo_button() -> Event {
        let mut event = Event::NOTHING;
        event.0.eType = sys::keyDownEvent;
        event.0.data.keyDown.chr = sys::vchrHard4;
        event.0.data.keyDown.modifiers = sys::commandKeyMask;
        event
    }

    /// Waits for the next event, for at most `ticks` or else for ever (`EvtGetEvent`).
    pub fn wait(&mut self, ticks: Option<u16>) {
        // SAFETY: the system writes one event.
        unsafe { sys::EvtGetEvent(&mut self.0, ticks.map_or(sys::evtWaitForever, i32::from)) }
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        match self.0.eType {
            sys::nilEvent => Kind::Nothing,
            sys::penDownEvent => Kind::PenDown,
            sys::keyDownEvent if !self.meaning().is_noise() => Kind::Key,
            sys::ctlSelectEvent | sys::menuEvent => Kind::Command,
            sys::frmUpdateEvent => Kind::Update,
            sys::appStopEvent => Kind::Stop,
            _ => Kind::Other,
        }
    }

    /// Where the pen is, within the open form.
    pub fn pen(&self) -> (i16, i16) {
        (self.0.screenX, self.0.screenY)
    }

    /// Whether the pen has moved while down. Its kind is [`Kind::Other`].
    pub fn is_pen_move(&self) -> bool {
        self.0.eType == sys::penMoveEvent
    }

    /// Whether the pen has been lifted. Its kind is [`Kind::Other`].
    pub fn is_pen_up(&self) -> bool {
        self.0.eType == sys::penUpEvent
    }

    /// The id of the button, menu item or form concerned.
    pub fn id(&self) -> u16 {
        // SAFETY: every variant is plain integers here, and each of those three has its id first.
        unsafe { self.0.data.menu.itemID }
    }

    /// Whether this is one of the application buttons, which the system would take as a wish to
    /// leave. One that switched the device on does not count.
    pub fn is_hard_key(&self) -> bool {
        self.key_down().is_some_and(|(character, _, modifiers)| {
            (sys::vchrHard1..=sys::vchrHard4).contains(&character)
                && modifiers & sys::poweredOnKeyMask == 0
        })
    }

    /// The key as a direction or a selection: from a five-way navigator, a dial or a wheel, the
    /// scroll buttons, the three application buttons on the right, or Graffiti.
    pub fn key(&self) -> Option<Key> {
        self.meaning().key()
    }

    /// The printable character or the backspace that was written or typed, or else 0.
    #[inline(never)]
    pub fn character(&self) -> u8 {
        match self.key_down() {
            Some((character @ (sys::chrBackspace | sys::chrSpace..=0xFF), _, modifiers))
                if modifiers & sys::commandKeyMask == 0 =>
            {
                character as u8
            }
            _ => 0,
        }
    }

    /// Whether the key is a dial's or a wheel's, whose up and down are all that it has.
    pub fn is_wheel(&self) -> bool {
        self.meaning().is_wheel()
    }

    /// Whether the key is any of a Treo's five, or a Tungsten's up or down.
    pub fn is_five_way(&self) -> bool {
        self.meaning().is_five_way()
    }

    /// The window that has come to the front, if that is what this is.
    ///
    /// A dialog that could not save the pixels beneath it leaves them blank. The system then
    /// draws the form's own objects, and this is all that the queue has to tell of it.
    pub fn entered(&self) -> Option<Entered> {
        // SAFETY: the system finds only an open form, or null.
        (self.0.eType == sys::winEnterEvent).then(|| unsafe {
            let form = sys::FrmGetActiveForm();
            if !form.is_null() && crate::form::is_in_front(form) {
                Entered::Form
            } else {
                Entered::Menu
            }
        })
    }

    /// Offers it to the system and then the menus, and says whether either took it
    /// (`SysHandleEvent`, `MenuHandleEvent`).
    pub fn offer_to_system(&mut self) -> bool {
        let mut error = 0;
        // SAFETY: the event came from the system, and null means the active form's menu bar.
        unsafe {
            sys::SysHandleEvent(&mut self.0) != 0
                || sys::MenuHandleEvent(core::ptr::null_mut(), &mut self.0, &mut error) != 0
        }
    }

    /// Offers it to a form's title and controls, and says whether they took it (`FrmHandleEvent`).
    pub fn offer_to_form(&mut self, form: &Form) -> bool {
        // SAFETY: the pointer is only compared. The form is open, and the event came from the system.
        unsafe {
            let harmless = match self.0.eType {
                // The system would follow the pointer, though its form may since have closed.
                sys::ctlEnterEvent => form.holds(self.0.data.ctlSelect.pControl.cast()),
                // And for this it would delete the form.
                kind => kind != sys::frmCloseEvent,
            };
            harmless && sys::FrmHandleEvent(form.raw, &mut self.0) != 0
        }
    }

    #[inline(never)]
    fn meaning(&self) -> Meaning {
        self.key_down()
            .map_or(Meaning::NONE, |(character, code, modifiers)| {
                Meaning::of(character, code, modifiers)
            })
    }

    fn key_down(&self) -> Option<(u16, u16, u16)> {
        // SAFETY: the variant is plain integers, whatever the event.
        let key = unsafe { self.0.data.keyDown };
        (self.0.eType == sys::keyDownEvent).then_some((key.chr, key.keyCode, key.modifiers))
    }
}
