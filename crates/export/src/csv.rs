//! Tables as CSV.

use std::io::{self, Write};

use footlights_page::book::Table;

pub fn csv(table: &Table, mut out: impl Write) -> io::Result<()> {
    [&table.columns]
        .into_iter()
        .chain(&table.rows)
        .try_for_each(|row| writeln!(out, "{}", row.iter().map(|cell| field(cell)).collect::<Vec<_>>().join(",")))
}

/// Words as one field, which a spreadsheet will not run as a formula.
pub(crate) fn field(name: &str) -> String {
    let is_negative = name.starts_with('-') && name.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    let guard = if is_formula && !is_negative { "'" } else { "" };
    if name.contains([',', ';', '"', '\t', '\n', '\r']) {
        return format!("\"{guard}{}\"", name.replace('"', "\"\""));
    }
    format!("{guard}{name}")
}

#[cfg(test)]
mod tests {
    use super::field;

    #[test]
    fn a_name_is_one_field_and_never_a_formula() {
        assert_eq!(field("MISS FINCH"), "MISS FINCH");
        assert_eq!(field("ADA, \"THE BOLD\""), "\"ADA, \"\"THE BOLD\"\"\"");
        assert_eq!(field("=SUM(A1)"), "'=SUM(A1)");
        assert_eq!([field("-0.25"), field("-1+A1")], ["-0.25", "'-1+A1"]);
        assert_eq!(field("@A,B"), "\"'@A,B\"");
    }
}
