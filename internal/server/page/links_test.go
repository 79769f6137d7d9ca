package page_test

import "testing"

func TestALinkThatWasCopiedCarelesslyWorksOrSaysWhatIsMissing(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", "human", "human"}, "name": "Ann", "secret": "a-chosen-secret-that-ends-in-a-stop."})
	invitation := "#/join/" + ann.ID + "/" + s.state(ann).You.Invite

	for _, bare := range []string{"#/join/" + ann.ID, "#/game/" + ann.ID + "/0"} {
		s.open(phone, bare).sees(".warning", "ask Ann for the invitation link")
	}
	guest := s.open(phone, invitation+")%E2%80%9D.")
	guest.fill("Your name", "Bob")
	guest.click("Take a seat")
	s.wantNames(ann, "Ann, Bob, Player 3")

	s.open(phone, "#/seat/"+ann.ID+"/"+ann.Secret).locate("Invitation link")
	s.open(phone, "%23/seat/"+ann.ID+"/"+ann.Secret).locate("Invitation link")
	cy := s.join(ann, "Cy")
	damaged := s.open(desktop, "#/seat/"+cy.ID+"/"+cy.Secret[:20])
	damaged.refusals = true
	damaged.sees(".notice", "Check that you copied the whole of it")
	damaged.visit("#/seat/" + cy.ID + "/" + cy.Secret + ").")
	damaged.sees(".standings tbody tr:nth-child(3)", "you")
}
