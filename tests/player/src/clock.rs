//! Dates and times, as people type them and as a Palm counts them.

use anyhow::{Context, Result, ensure};
use jiff::SignedDuration;
use jiff::civil::{DateTime, datetime};

const EPOCH: DateTime = datetime(1904, 1, 1, 0, 0, 0, 0);
const LAST_YEAR: i16 = 2031;

/// A Palm's clock at `2026-12-25`, which means noon, or at `2026-12-25 23:59` or `… 23:59:30`.
pub fn parse(text: &str) -> Result<u32> {
    let parts = text.split(['-', '/', '.', ':', 'T', 't', ' ', '\t', ',', ';']);
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    let numbers: Option<Vec<i16>> = parts.iter().map(|part| part.parse().ok()).collect();
    let (year, rest) = match numbers.as_deref() {
        Some(&[year, month, day]) => (year, [month, day, 12, 0, 0]),
        Some(&[year, month, day, hour, minute]) => (year, [month, day, hour, minute, 0]),
        Some(&[year, month, day, hour, minute, second]) => {
            (year, [month, day, hour, minute, second])
        }
        _ => (0, [0; 5]),
    };
    ensure!(
        year >= 1000,
        "{text:?} is not a year, a month and a day, such as 2026-12-25"
    );
    let [month, day, hour, minute, second] = rest.map(|part| part.try_into().unwrap_or(i8::MAX));
    let time = DateTime::new(year, month, day, hour, minute, second, 0).ok();
    of(time.with_context(|| format!("the calendar and clock have no {text}"))?)
}

/// A Palm's clock at this local time: the seconds since 1904.
pub fn of(time: DateTime) -> Result<u32> {
    ensure!(
        (EPOCH.year()..=LAST_YEAR).contains(&time.year()),
        "a Palm's dates run from 1904-01-01 to {LAST_YEAR}-12-31, which leaves out {}",
        time.date()
    );
    Ok(time.duration_since(EPOCH).as_secs().try_into()?)
}

/// The reverse of [`of`].
pub fn time(seconds: u32) -> DateTime {
    EPOCH + SignedDuration::from_secs(seconds.into())
}

#[cfg(test)]
mod tests {
    use puzzles::daily::{LAST_DAY, day, minimum};

    use super::{parse, time};

    #[test]
    fn every_day_has_its_weekdays_minimum() {
        assert_eq!(day(parse("2031-12-31 23:59:59").unwrap()), LAST_DAY);
        for day in 0..=LAST_DAY {
            let weekday = time(u32::from(day) * 86_400).weekday();
            let minimums = [6, 7, 9, 10, 12, 13, 15];
            assert_eq!(
                minimum(day),
                minimums[weekday.to_monday_zero_offset() as usize]
            );
        }
    }

    #[test]
    fn dates_read_as_they_are_typed() {
        assert_eq!(parse("1904-01-01 0:00").unwrap(), 0);
        for text in ["2028-02-29", "2028/2/29", "2028-02-29T12:00:00"] {
            assert_eq!(
                time(parse(text).unwrap()).to_string(),
                "2028-02-29T12:00:00"
            );
        }
        for (text, cause) in [
            ("2027-02-29", "have no"),
            ("2026-12-25 24:00", "have no"),
            ("25/12/2026", "is not a year"),
            ("tomorrow", "is not a year"),
            ("2032-01-01", "leaves out"),
            ("1903-12-31", "leaves out"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
