//! How much code a technique is, counted by the compiler.

/// The lines of `source` that are not blank, only a comment, or an attribute, which a port leaves out.
pub const fn lines_of_code(source: &str) -> u32 {
    let (mut rest, mut lines) = (source.as_bytes().trim_ascii_start(), 0);
    while !rest.is_empty() {
        if !matches!(rest, [b'/', b'/', ..] | [b'#', b'[', ..]) {
            lines += 1;
        }
        while let [first, others @ ..] = rest
            && *first != b'\n'
        {
            rest = others;
        }
        rest = rest.trim_ascii_start();
    }
    lines
}

/// Counts the lines of code in these files, which are named relative to the calling one.
#[doc(hidden)]
#[macro_export]
macro_rules! lines_of_code {
    ($($file:literal),+) => {
        0 $(+ $crate::source_size::lines_of_code(include_str!($file)))+
    };
}

#[cfg(test)]
mod tests {
    #[test]
    fn blanks_comments_and_attributes_are_not_code() {
        assert_eq!(super::lines_of_code("//! a\r\n\r\nlet a = 1; // b\n  /// c\n#[d]\n\t\n  a / 2"), 2);
    }
}
