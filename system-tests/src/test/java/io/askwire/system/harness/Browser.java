package io.askwire.system.harness;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium. Opening one skips the test if Chromium or its driver is not installed. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser() {
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    var options =
        new ChromeOptions()
            .setBinary(Machine.program("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900");
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    // With both programs named, Selenium downloads neither. The driver makes an empty profile.
    var service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Machine.program("chromedriver").toFile())
            .build();
    driver = new ChromeDriver(service, options);
  }

  public void open(String url) {
    driver.get(url);
  }

  /** The visible text of each element that a CSS selector matches, all read at one instant. */
  public List<String> texts(String selector) {
    var texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.innerText)",
                selector);
    return texts.stream().map(text -> String.valueOf(text).strip()).toList();
  }

  /** Waits until the matching elements show these texts. */
  public void awaitTexts(String selector, String... expected) {
    await(selector)
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(texts(selector)).containsExactly(expected));
  }

  /** Waits for the element, and finds it again should the page replace it meanwhile. */
  public void click(String selector) {
    await("a click on " + selector).ignoreExceptions().untilAsserted(() -> find(selector).click());
  }

  /** Replaces a field's text. */
  public void type(String selector, String text) {
    WebElement field = find(selector);
    field.clear();
    field.sendKeys(text);
  }

  public String value(String selector) {
    return find(selector).getDomProperty("value");
  }

  public void back() {
    driver.navigate().back();
  }

  public void reload() {
    driver.navigate().refresh();
  }

  public void doubleClick(String selector) {
    new Actions(driver).doubleClick(find(selector)).perform();
  }

  public void inAnotherTab(Runnable steps) {
    String first = driver.getWindowHandle();
    driver.switchTo().newWindow(WindowType.TAB);
    steps.run();
    driver.close();
    driver.switchTo().window(first);
  }

  public void offline(Runnable steps) {
    var conditions = new ChromiumNetworkConditions();
    conditions.setOffline(true);
    driver.setNetworkConditions(conditions);
    steps.run();
    driver.deleteNetworkConditions();
  }

  public void asPhone(Runnable steps) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 844, "deviceScaleFactor", 1, "mobile", true));
    try {
      steps.run();
    } finally {
      driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  /** One measure of the element's place in the window, such as {@code top} or {@code width}. */
  public double box(String selector, String measure) {
    return ((Number)
            driver.executeScript(
                "return arguments[0].getBoundingClientRect()[arguments[1]]",
                find(selector),
                measure))
        .doubleValue();
  }

  /** Into target/screenshots, for whoever has changed a page. */
  public void screenshot(String name) {
    try {
      Path folder = Files.createDirectories(Path.of("target/screenshots"));
      Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Object run(String script) {
    return driver.executeScript(script);
  }

  /** The visible text in a frame, which is empty unless the frame has been laid out. */
  public String textInFrame(String selector) {
    driver.switchTo().frame(find(selector));
    try {
      return (String) run("return innerWidth > 0 ? document.body.innerText : ''");
    } finally {
      driver.switchTo().defaultContent();
    }
  }

  public void acceptDialog() {
    driver.switchTo().alert().accept();
  }

  public void dismissDialog() {
    driver.switchTo().alert().dismiss();
  }

  /** Script errors, failed requests and Content-Security-Policy violations since the last call. */
  public List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }
}
