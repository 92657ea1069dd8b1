//! `--dist`: the table of every square's cost.

use crate::cli::case::Rows;
use crate::cli::costs::CostTable;
use core::fmt::NumBuffer;
use std::io::{self, Write};

/// An index into the formatted fields: `BLOCKED`, `UNREACHABLE`, or `FIRST_COST + cost`.
type FieldIndex = u32;
const BLOCKED: FieldIndex = 0;
const UNREACHABLE: FieldIndex = 1;
const FIRST_COST: FieldIndex = 2;

/// Longer than any field. A copy of constant length is one instruction, where an exact copy calls
/// `memcpy`. The next field overwrites the excess.
const COPY_BYTES: usize = 16;

pub fn write_table(out: &mut impl Write, costs: &CostTable, rows: &Rows) -> io::Result<()> {
    let (fields, field_bytes) = format_fields(costs.max_cost);
    let line_bytes = rows[0].len() * field_bytes;
    let mut line = vec![0; line_bytes + COPY_BYTES];
    for (row, symbols) in rows.iter().enumerate() {
        for (column, &symbol) in symbols.iter().enumerate() {
            let fallback = if symbol == b'#' { BLOCKED } else { UNREACHABLE };
            let index = costs.get_cost((row, column)).map_or(fallback, |cost| FIRST_COST + cost);
            let field = &fields[index as usize * field_bytes..][..COPY_BYTES];
            line[column * field_bytes..][..COPY_BYTES].copy_from_slice(field);
        }
        line[line_bytes - 1] = b'\n';
        out.write_all(&line[..line_bytes])?;
    }
    Ok(())
}

/// Returns every field, right-aligned and followed by a space, and the length of one field.
fn format_fields(max_cost: u32) -> (Vec<u8>, usize) {
    let mut digits = NumBuffer::new();
    let field_bytes = max_cost.format_into(&mut digits).len() + 1;
    let mut fields = vec![b' '; (FIRST_COST + max_cost + 1) as usize * field_bytes + COPY_BYTES];
    for (index, field) in (0..=FIRST_COST + max_cost).zip(fields.chunks_mut(field_bytes)) {
        let text = match index {
            BLOCKED => "#",
            UNREACHABLE => ".",
            _ => (index - FIRST_COST).format_into(&mut digits),
        };
        field[field_bytes - 1 - text.len()..field_bytes - 1].copy_from_slice(text.as_bytes());
    }
    (fields, field_bytes)
}
