//! The words of stage directions.
