//! Furniture, fixtures and props.
