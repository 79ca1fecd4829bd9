//! Classic combinatorial families without colours.

use dlx::ItemId;

use super::Generated;
use super::sheet::Sheet;

pub(super) fn queens(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(4.0 * (n as f64).powi(2))?;
    // Central lines constrain most, so they come first and win ties: Knuth's organ-pipe order.
    let mut lines: Vec<usize> = (0..n).collect();
    lines.sort_by_key(|&line| (2 * line + 1).abs_diff(n));
    let mut crossing = vec![[ItemId::new(0); 2]; n];
    for line in lines {
        crossing[line] = ['r', 'c'].map(|kind| sheet.primary(format_args!("{kind}{line}")));
    }
    let [rising, falling] = ['a', 'b'].map(|kind| sheet.secondaries(kind, 2 * n - 1));
    for (r, c) in pairs(n, n) {
        sheet.option([crossing[r][0], crossing[c][1], rising[r + c], falling[n - 1 - r + c]]);
    }
    Ok(sheet.build())
}

pub(super) fn torus_queens(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(4.0 * (n as f64).powi(2))?;
    let [rows, columns, rising, falling] =
        ['r', 'c', 'a', 'b'].map(|kind| sheet.primaries(kind, n));
    for (r, c) in pairs(n, n) {
        sheet.option([rows[r], columns[c], rising[(r + c) % n], falling[(n + r - c) % n]]);
    }
    Ok(sheet.build())
}

pub(super) fn langford(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(4.5 * (n as f64).powi(2))?;
    let digits: Vec<_> = (1..=n).map(|digit| sheet.primary(format_args!("d{digit}"))).collect();
    let slots = sheet.primaries('s', 2 * n);
    for (distance, &digit) in (2..).zip(&digits) {
        for (&left, &right) in slots.iter().zip(slots.iter().skip(distance)) {
            sheet.option([digit, left, right]);
        }
    }
    Ok(sheet.build())
}

pub(super) fn transversals(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(3.0 * (n as f64).powi(2))?;
    let [rows, columns, symbols] = ['r', 'c', 's'].map(|kind| sheet.primaries(kind, n));
    for (r, c) in pairs(n, n) {
        sheet.option([rows[r], columns[c], symbols[(r + c) % n]]);
    }
    Ok(sheet.build())
}

pub(super) fn latin(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(3.0 * (n as f64).powi(3))?;
    let [cells, rows, columns] = ['p', 'r', 'c'].map(|kind| {
        (0..n).map(|i| sheet.primaries(format_args!("{kind}{i}."), n)).collect::<Vec<_>>()
    });
    for (r, c) in pairs(n, n) {
        for symbol in (0..n).filter(|&symbol| r > 0 || symbol == c) {
            sheet.option([cells[r][c], rows[r][symbol], columns[c][symbol]]);
        }
    }
    Ok(sheet.build())
}

pub(super) fn steiner(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for((n as f64).powi(3) / 2.0)?;
    let above: Vec<Vec<ItemId>> = (0..n)
        .map(|a| (a + 1..n).map(|b| sheet.primary(format_args!("{a}.{b}"))).collect())
        .collect();
    let pair = |a: usize, b: usize| above[a][b - a - 1];
    for (a, b) in pairs(n, n).filter(|(a, b)| a < b) {
        for c in b + 1..n {
            sheet.option([pair(a, b), pair(a, c), pair(b, c)]);
        }
    }
    Ok(sheet.build())
}

pub(super) fn assignment(n: usize) -> Generated {
    let mut sheet = Sheet::with_room_for(3.0 * (n as f64).powi(3))?;
    let [workers, tasks, places] = ['w', 't', 'p'].map(|kind| sheet.primaries(kind, n));
    for (worker, task) in pairs(n, n) {
        places.iter().for_each(|&place| sheet.option([workers[worker], tasks[task], place]));
    }
    Ok(sheet.build())
}

/// An option is one group in one week. The first week's groups are golfers with adjacent numbers.
pub(super) fn golfers(groups: usize, size: usize, weeks: usize) -> Generated {
    let golfers = groups * size;
    // Later groups take at most one golfer from each of the first, which bounds the parts of one too.
    let parts = (0..size).scan(1.0, |ways, taken| {
        *ways *= (groups.saturating_sub(taken) * size) as f64 / (taken + 1) as f64;
        Some(*ways)
    });
    let options = parts.sum::<f64>() * weeks as f64;
    let mut sheet = Sheet::with_room_for(options * (size * (size + 1) / 2) as f64)?;
    let playing: Vec<_> =
        (2..=weeks).map(|week| sheet.primaries(format_args!("w{week}."), golfers)).collect();
    // The first golfer whose first group comes after this one's.
    let next_group = |golfer: usize| (golfer / size + 1) * size;
    let met: Vec<Vec<ItemId>> = (0..golfers)
        .map(|a| {
            (next_group(a)..golfers).map(|b| sheet.secondary(format_args!("{a}.{b}"))).collect()
        })
        .collect();
    let mut teams: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..size {
        let grown = |team: &Vec<usize>| {
            let joining = team.last().map_or(0, |&last| next_group(last))..golfers;
            joining.map(|golfer| [team, &[golfer][..]].concat()).collect::<Vec<_>>()
        };
        teams = teams.iter().flat_map(grown).collect();
    }
    for (week, team) in pairs(playing.len(), teams.len()).map(|(w, t)| (&playing[w], &teams[t])) {
        let couples = pairs(size, size).filter(|(a, b)| a < b).map(|(a, b)| (team[a], team[b]));
        let meetings = couples.map(|(a, b)| met[a][b - next_group(a)]);
        sheet.option(team.iter().map(|&golfer| week[golfer]).chain(meetings));
    }
    Ok(sheet.build())
}

/// The cells of a rectangle, row by row.
pub(super) fn pairs(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |r| (0..columns).map(move |c| (r, c)))
}
