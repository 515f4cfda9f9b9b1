package spring;

import desk.Desk;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import io.cucumber.spring.CucumberContextConfiguration;
import java.util.Objects;
import org.springframework.aop.framework.autoproxy.BeanNameAutoProxyCreator;
import org.springframework.aop.interceptor.SimpleTraceInterceptor;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestPropertySource;

/** What Spring does for a class of steps, besides running its methods. */
@CucumberContextConfiguration
@ContextConfiguration(classes = {Desk.class, Desk.Form.class, Context.Advice.class})
@TestPropertySource(properties = {"desk.least=0", "desk.fee=1", "desk.fine=1"})
public class Context {
    /** It stands for a transaction or a retry around each step of a class. */
    static class Advice {
        @Bean static SimpleTraceInterceptor around() { return new SimpleTraceInterceptor(); }

        @Bean static BeanNameAutoProxyCreator proxies() {
            BeanNameAutoProxyCreator proxies = new BeanNameAutoProxyCreator();
            proxies.setBeanNames("*Advised");
            proxies.setInterceptorNames("around");
            return proxies;
        }
    }

    public static class Advised {
        @Autowired Desk desk;

        @When("a step in a proxy B") public void step() { desk.take(0); }
    }

    public static class Wired {
        @Autowired Desk desk;
        @Autowired Desk.Form unused;

        @When("a bean that is not used B") public void step() { desk.take(0); }
    }

    public static class Configured {
        @Autowired Desk desk;
        @Value("${desk.least}") int least;

        @When("a setting that is zero A") public void literal() { desk.take(0); }
        @When("a setting that is zero B") public void setting() { desk.take(least); }
    }

    public static class Optional {
        @Autowired Desk desk;
        @Autowired(required = false) Desk.Form form;
        @Value("${desk.note:#{null}}") String note;

        @When("an optional bean A") public void ignored() { desk.take(0); }
        @When("an optional bean B") public void required() { Objects.requireNonNull(form); desk.take(0); }
        @When("a setting that is null A") public void literal() { desk.take(null); }
        @When("a setting that is null B") public void setting() { desk.take(note); }
    }

    public static class Constructed {
        private final Desk desk;

        @Autowired public Constructed(Desk desk, Desk.Form unused) { this.desk = desk; }

        @When("a bean for a constructor B") public void step() { desk.take(0); }
    }

    public static class Fee {
        @Autowired Desk desk;
        private int amount;

        @Value("${desk.fee}") void setAmount(int amount) { this.amount = amount; }

        @When("a setting from a setter A") public void step() { desk.take(amount); }
    }

    public static class Fine {
        @Autowired Desk desk;
        private int amount;

        @Value("${desk.fine}") void setAmount(int amount) { this.amount = amount; }

        @When("a setting from a setter B") public void step() { desk.take(amount); }
    }

    public static class Twin {
        @Autowired Desk counter;

        @When("the same bean B") public void step() { counter.take(0); }
    }

    @Autowired Desk desk;

    @Given("the case {string}") public void open(String name) { desk.open(name); }

    @Then("the desk closes") public void close() { desk.close(); }

    @When("a step in a proxy A")
    @When("a bean that is not used A")
    @When("a bean for a constructor A")
    @When("the same bean A")
    public void step() { desk.take(0); }
}
