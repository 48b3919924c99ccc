//! Places, furniture and props.
