//! A person: body, head, hair, face and clothes on a rig.
