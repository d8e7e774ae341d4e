package io.askwire.app.post;

import org.jspecify.annotations.Nullable;

/** Names a question, or one of its answers, whether it exists or not. */
public record PostId(long question, @Nullable Long answer) {
  public static PostId ofQuestion(long id) {
    return new PostId(id, null);
  }

  /** The name of its table. */
  public String kind() {
    return answer == null ? "question" : "answer";
  }

  public long id() {
    return answer == null ? question : answer;
  }

  public String apiPath() {
    return "/question/" + question + (answer == null ? "" : "/answer/" + answer);
  }

  /** The path of one of its pages, such as {@code edit}. */
  public String page(String name) {
    return "/" + name + "/" + question + (answer == null ? "" : "?answer=" + answer);
  }

  public String inThread() {
    return page("thread") + (answer == null ? "" : "#answer-" + answer);
  }

  @Override
  public String toString() {
    return (answer == null ? "" : "answer " + answer + " to ") + "question " + question;
  }
}
