package settings

var _ = add(Setting{
	Name: "lag", Default: "0", Affects: Training,
	Help:    "how many places on each pattern leads",
	control: whole(func(s *Settings) *int { return &s.Lag }, 0, 9),
})
