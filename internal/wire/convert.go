package wire

// each converts a slice; an empty one gives nil.
func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// optional converts what a pointer points to, if anything.
func optional[From, To any](item *From, convert func(From) To) *To {
	if item == nil {
		return nil
	}
	return new(convert(*item))
}

// list never returns nil, so that JSON has [] and not null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
