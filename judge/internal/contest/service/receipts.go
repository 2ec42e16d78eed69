package service

import (
	"queenside/judge/internal/contest/record"
)

// Receipt returns the user's latest with a key, or else the zero one.
func (u *User) Receipt(key string) (record.Receipt, error) {
	receipt, err := u.site.db.Receipt(u.account.ID, key)
	return receipt, ifAbsent(err, nil)
}

// ActUnder names the request that the user is making. A submission, a question or an announcement is stored together
// with that receipt, so no kill can come between the two. If the receipt is stored already, it is not made again.
func (u *User) ActUnder(receipt record.Receipt) { u.receipt = receipt }

// KeepAnswer stores the receipt of the request, unless its action has.
func (u *User) KeepAnswer(answer record.Response) error {
	if u.receipt.IsStored {
		return nil
	}
	u.receipt.Answer = &answer
	return u.site.db.AddReceipt(u.account.ID, u.receipt)
}
