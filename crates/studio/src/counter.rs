//! The requests that the page can make. Each is one Rust type, from which come both its route and its TypeScript.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::{Config, TS, TypeVisitor};

use crate::Refusal;
use crate::refusal::blocking;
use crate::studio::Studio;

/// It is posted as JSON to `/api/` and the name of its type. It is answered on a thread that may be kept waiting.
pub trait Request: DeserializeOwned + TS + Send + 'static {
    type Reply: Serialize + TS + Send + 'static;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal>;
}

/// A request whose answer is a picture or a sound.
pub trait Order: DeserializeOwned + TS + Send + 'static {
    const MEDIA_TYPE: &str;

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal>;
}

#[derive(Default)]
pub struct Counter {
    routes: Vec<(String, MethodRouter<Arc<Studio>>)>,
    /// Those that need no key.
    open_routes: Vec<(String, MethodRouter<Arc<Studio>>)>,
    /// The TypeScript for each type, by its name.
    types: BTreeMap<String, (std::any::TypeId, String)>,
    /// The names of each request and its reply.
    requests: Vec<(String, String)>,
    orders: Vec<String>,
}

impl Counter {
    pub fn offer<R: Request>(&mut self) {
        let names = (self.declare::<R>(), self.declare::<R::Reply>());
        let answer = async |State(studio), body| work(studio, body, R::answer).await.map(Json);
        self.route(&format!("/api/{}", names.0), post(answer));
        self.requests.push(names);
    }

    pub fn stock<O: Order>(&mut self) {
        let name = self.declare::<O>();
        let fill = async |State(studio), body| {
            work(studio, body, O::fill)
                .await
                .map(|bytes| ([(header::CONTENT_TYPE, O::MEDIA_TYPE)], bytes).into_response())
        };
        self.route(&format!("/api/{name}"), post(fill));
        self.orders.push(name);
    }

    /// For whatever is neither a [`Request`] nor an [`Order`]. Like those, it needs the key.
    pub fn route(&mut self, path: &str, handler: MethodRouter<Arc<Studio>>) {
        self.routes.push((path.to_owned(), handler));
    }

    /// Has a type and all that it holds written as TypeScript, and gives its name there.
    pub fn declare<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&config())
    }

    /// For what has a guard of its own.
    pub fn open_route(&mut self, path: &str, handler: MethodRouter<Arc<Studio>>) {
        self.open_routes.push((path.to_owned(), handler));
    }

    /// The routes that need the key, and those that do not.
    pub fn routers(self) -> [Router<Arc<Studio>>; 2] {
        [self.routes, self.open_routes]
            .map(|routes| routes.into_iter().fold(Router::new(), |router, (path, it)| router.route(&path, it)))
    }

    pub fn typescript(&self) -> String {
        let types: String = self.types.values().map(|(_, declaration)| format!("{declaration}\n\n")).collect();
        let requests: String = self.requests.iter().map(|(it, reply)| format!("  {it}: [{it}, {reply}];\n")).collect();
        let orders: String = self.orders.iter().map(|it| format!("  {it}: {it};\n")).collect();
        format!(
            "// Generated from the server's Rust types.\n\n{types}\
             export interface Requests {{\n{requests}}}\n\nexport interface Orders {{\n{orders}}}\n"
        )
    }
}

impl TypeVisitor for Counter {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let id = std::any::TypeId::of::<T>();
        if T::output_path().is_some() {
            let name = T::ident(&config());
            if let Some((known, _)) = self.types.get(&name) {
                return assert_eq!(*known, id, "two types of the protocol are called {name}");
            }
            self.types.insert(name, (id, format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config()))));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

fn config() -> Config {
    Config::new().with_large_int("number")
}

async fn work<Asked: DeserializeOwned + 'static, Given: Send + 'static>(
    studio: Arc<Studio>,
    body: Bytes,
    answer: fn(Asked, &Arc<Studio>) -> Result<Given, Refusal>,
) -> Result<Given, Refusal> {
    let garbled = |error| Refusal::new(format!("the request is not understood: {error}"));
    let read = move || serde_json::from_slice(&body).map_err(|it| garbled(it).with_status(StatusCode::BAD_REQUEST));
    blocking(move || answer(read()?, &studio)).await
}
