package com.example.lending;

import com.example.library.Library;
import com.example.library.Refusal;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

/** The same things in other words, through glue of their own. */
public class FrontDeskSteps {
    private final Desk desk;

    public FrontDeskSteps(Desk desk) {
        this.desk = desk;
    }

    @Given("the doors are open")
    @Given("une bibliothèque ouverte")
    public void open() {
        desk.library = new Library();
    }

    @Given("the catalogue lists {string}")
    @Given("le livre {string}")
    public void lists(String book) {
        desk.library.add(book);
    }

    @Given("{word} has a library card")
    public void hasACard(String who) {
        desk.library.join(who);
    }

    @When("{string} is checked out by {word}")
    public void isCheckedOut(String book, String who) {
        try {
            desk.days = desk.library.borrow(who, book);
        } catch (Refusal why) {
            desk.refusal = why;
        }
    }

    @When("{string} comes back {int} weeks overdue")
    public void comesBack(String book, int weeks) {
        try {
            desk.receipt = desk.library.takeBack(book, 7 * weeks);
        } catch (Refusal why) {
            desk.refusal = why;
        }
    }

    @Then("the card of {word} shows {int} loan(s)")
    public void cardShows(String who, int expected) {
        int loans = desk.library.loans(who);
        if (loans != expected) {
            throw new AssertionError("the card shows " + loans);
        }
    }

    @Then("^the desk asks for (\\d+)\\.(\\d\\d) euros$")
    public void asksFor(int euros, int cents) {
        if (desk.receipt.fineCents() != 100 * euros + cents) {
            throw new AssertionError("the desk asks for " + desk.receipt.fineCents() + " cents");
        }
    }

    @Then("{string} est en rayon")
    public void estEnRayon(String titre) {
        if (!desk.library.available(titre)) {
            throw new AssertionError(titre + " n'est pas en rayon");
        }
    }
}
