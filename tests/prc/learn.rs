//! A pupil who has only read Learn, and what no scenario can see of it.

use std::collections::BTreeMap;

use scenario::Field;

use crate::palm::{MODELS, MONO, Palm};

impl Palm {
    fn field(&mut self, field: Field) -> String {
        self.show().get(field).unwrap().to_owned()
    }

    /// The top lights for each bottom row, as Learn's picture has them.
    fn read_table(&mut self) -> BTreeMap<String, Vec<String>> {
        let text = self.field(Field::Text);
        let entries = text.split(" [").skip(1).map(|entry| {
            let mut words = entry
                .trim_end_matches(']')
                .split([' ', ','])
                .map(str::to_owned);
            (words.next().unwrap(), words.collect())
        });
        entries.collect()
    }

    /// Taps just below each lit light, a row at a time from the top. Returns the taps made, and the
    /// bottom row unless the puzzle has given way to another.
    fn chase(&mut self) -> (u8, Option<String>) {
        let (level, mut taps) = (self.number(Field::Level), 0);
        for row in 0..5 {
            let shown = self.show();
            if shown.get(Field::Level) != Some(&level.to_string()) {
                break;
            }
            let lights = shown.get(Field::Lights).unwrap();
            let lights = lights.split('/').nth(row).unwrap();
            if row == 4 {
                return (taps, Some(lights.to_owned()));
            }
            for (column, _) in lights.match_indices('#') {
                self.play(&format!("light {} {}", row + 2, column + 1));
                taps += 1;
            }
        }
        (taps, None)
    }
}

/// It has no solver and no rules: only the screen, and the five steps of the summary.
#[test]
fn a_pupil_wins_all_50_puzzles() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Game/Preferences; button Animation; button OK");
    let mut most_over = 0;
    for level in 1..=50 {
        palm.play(&format!("wait 30; expect level {level}; expect moves 0"));
        let minimum = palm.number(Field::Minimum);
        let (mut taps, bottom) = palm.chase();
        if let Some(bottom) = bottom {
            let table = palm.play("shortcut L").read_table();
            palm.play("button Done; button Restart");
            for column in &table[&bottom] {
                palm.play(&format!("light 1 {column}"));
            }
            let (chased, left) = palm.chase();
            assert_eq!(left, None, "puzzle {level}");
            taps = table[&bottom].len() as u8 + chased;
        }
        most_over = most_over.max(taps - minimum);
    }
    palm.play("expect level null");
    assert_eq!(most_over, 6);
}

#[test]
fn no_tap_flickers() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        palm.play("shortcut L; button Table; button Back; button Back");
        for taps in ["light 5 5", "follow 1", "follow 8", "follow 1"] {
            let film = palm.film(taps);
            assert!(film.iter().any(|frame| !frame.drawings.is_empty()));
            assert!(film.iter().all(|frame| frame.flickered == 0), "{taps}");
        }
    }
}
