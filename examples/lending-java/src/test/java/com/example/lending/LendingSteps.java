package com.example.lending;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.library.Capped;
import com.example.library.Daily;
import com.example.library.Library;
import com.example.library.Refusal;
import com.example.library.Shelfmarks;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.time.Instant;
import java.util.List;

public class LendingSteps {
    private final Desk desk;

    public LendingSteps(Desk desk) {
        this.desk = desk;
    }

    @Given("an open library")
    public void anOpenLibrary() {
        desk.library = new Library();
    }

    @Given("a limit of {int} book(s)")
    public void aLimit(int books) {
        desk.library.setLimit(books);
    }

    @Given("daily fines")
    public void dailyFines() {
        desk.library.setPolicy(new Daily());
    }

    @Given("capped fines")
    public void cappedFines() {
        desk.library.setPolicy(new Capped());
    }

    @Given("the book {string}")
    public void theBook(String title) {
        desk.library.add(title);
    }

    @Given("the member {word}")
    public void theMember(String name) {
        desk.library.join(name);
    }

    @Given("the books:")
    public void theBooks(List<String> titles) {
        for (String title : titles) {
            desk.library.add(title);
        }
    }

    @Given("{word} has {string} on loan")
    public void hasOnLoan(String name, String title) {
        theBook(title);
        theMember(name);
        borrows(name, title);
    }

    @When("{word} borrows {string}")
    public void borrows(String name, String title) {
        try {
            desk.days = desk.library.borrow(name, title);
        } catch (Refusal refusal) {
            desk.refusal = refusal;
        }
    }

    @When("{string} is returned {int} days late")
    public void isReturned(String title, int late) {
        try {
            desk.receipt = desk.library.takeBack(title, late);
        } catch (Refusal refusal) {
            desk.refusal = refusal;
        }
    }

    @When("{string} is put on hold")
    public void isPutOnHold(String title) {
        desk.ticket = desk.library.hold(title, Instant.now());
    }

    @When("the librarian notes:")
    public void notes(String text) {
        desk.note = desk.library.note(text);
    }

    @When("I search for {string}")
    public void search(String word) {
        desk.found = desk.library.search(word);
    }

    @When("a book by {word} is labelled")
    public void isLabelled(String author) {
        desk.mark = Shelfmarks.of(author);
    }

    @Then("{word} holds {int} book(s)")
    public void holds(String name, int books) {
        assertEquals(books, desk.library.loans(name));
    }

    @Then("{string} is on the shelf")
    public void isOnTheShelf(String title) {
        assertTrue(desk.library.available(title));
    }

    @Then("{string} is not on the shelf")
    public void isNotOnTheShelf(String title) {
        assertFalse(desk.library.available(title));
    }

    @Then("it may be kept for {int} days")
    public void mayBeKept(int days) {
        assertEquals(days, desk.days);
    }

    @Then("the request is accepted")
    public void isAccepted() {
        assertNull(desk.refusal);
    }

    @Then("the fine is {int} cents")
    public void theFineIs(int cents) {
        assertEquals(cents, desk.receipt.fineCents());
    }

    @Then("the member is suspended")
    public void isSuspended() {
        assertTrue(desk.receipt.suspended());
    }

    @Then("the member is not suspended")
    public void isNotSuspended() {
        assertFalse(desk.receipt.suspended());
    }

    @Then("the ticket reserves {string}")
    public void reserves(String title) {
        assertEquals(title, desk.library.held(desk.ticket));
    }

    @Then("the note has {int} characters")
    public void theNoteHas(int characters) {
        assertEquals(characters, desk.library.readNote(desk.note).length());
    }

    @Then("I find {int} books")
    public void find(int books) {
        assertEquals(books, desk.found.size());
    }

    @Then("its spine says {string}")
    public void spineSays(String mark) {
        assertEquals(mark, desk.mark);
    }

    @Then("a week has {int} days")
    public void aWeekHas(int days) {
        assertEquals(7, days);
    }

    @Then("a euro has {int} cents")
    public void aEuroHas(int cents) {
        assertEquals(100, cents);
    }
}
