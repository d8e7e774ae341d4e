package io.askwire.app.dump;

/** A dump's post that is not here yet, and the id that it will have. */
record NewPost(long id, DumpPost post) {}
