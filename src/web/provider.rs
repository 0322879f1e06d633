//! Providers, from a browser.
