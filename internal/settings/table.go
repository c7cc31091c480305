package settings

import (
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// The table. To add a setting, add a row here.
var (
	Rule = add(Setting{
		Name: "rule", Default: "auto", Affects: Training,
		Help: "how patterns are stored",
		control: choice(func(s *Settings) *hopfield.Rule { return &s.Rule },
			append([]hopfield.Rule{hopfield.Auto}, hopfield.AllRules()...)),
	})
	Noise = add(Setting{
		Name: "noise", Default: "20%", Affects: Cueing, Usual: "0:0.5:0.05",
		Help:    "the chance that each node of a cue is flipped",
		control: share(func(s *Settings) *float64 { return &s.Noise }),
	})
	Flips = add(Setting{
		Name: "flips", Default: "0", Affects: Cueing,
		Help:    "the exact number of a cue's nodes that are flipped",
		control: whole(func(s *Settings) *int { return &s.Flips }, 0, patterns.MaxNodes),
	})
	Mask = add(Setting{
		Name: "mask", Default: "off", Affects: Cueing,
		Help:    "the share of a cue that is unknown, after top:, bottom:, left:, right: or random:",
		control: mask(func(s *Settings) *patterns.Mask { return &s.Mask }),
	})
	Shift = add(Setting{
		Name: "shift", Default: "0", Affects: Cueing,
		Help:    "moves a cue by so many nodes; what it uncovers is unknown",
		control: whole(func(s *Settings) *int { return &s.Shift }, 0, patterns.MaxNodes),
	})
	Fit = add(Setting{
		Name: "fit", Default: "auto", Affects: Fitting, Usual: "off,on",
		Help:    "crop, straighten and expose a cue to a stored picture; auto does so for picture files",
		control: choice(func(s *Settings) *FitMode { return &s.Fit }, []FitMode{FitAuto, FitOn, FitOff}),
		neutral: func(s Settings) bool { return s.Fit != FitOn },
	})
	Update = add(Setting{
		Name: "update", Default: Own, Affects: Running,
		Help: "the order of visits; the rule's own is sequential, or sync for sequence",
		control: choice(func(s *Settings) *hopfield.Update { return &s.Update },
			append([]hopfield.Update{""}, hopfield.Updates()...)),
	})
	Order = add(Setting{
		Name: "order", Default: Off, Affects: Running, IsRare: true,
		Help:    "the nodes to visit, over and over, as in 3,1,2; the others never change",
		control: list(func(s *Settings) (*[]int, *string) { return &s.Order, &s.orderText }, readNodes),
	})
	Clamp = add(Setting{
		Name: "clamp", Default: "off", Affects: Running, IsRare: true,
		Help:    "hold the nodes that the cue knows, and fill in only the unknown ones",
		control: toggle(func(s *Settings) *bool { return &s.Clamp }),
	})
	Temperature = add(Setting{
		Name: "temperature", Default: "0", Affects: Running, Usual: "0:1.1:0.1", term: "T %s",
		Help:     "above 0, nodes follow their input only by chance",
		control:  number(func(s *Settings) *float64 { return &s.Temperature }, 0),
		disabled: unlessSteadyHeat,
		neutral:  func(s Settings) bool { return s.Temperature == 0 },
	})
	Anneal = add(Setting{
		Name: "anneal", Default: Off, Affects: Running, Usual: "0:1.2:0.1", IsRare: true,
		Help:     "cool from HOT:COLD over max-sweeps, as in 1:0.1, and then settle at 0",
		control:  annealing(func(s *Settings) *hopfield.Annealing { return &s.Anneal }),
		disabled: unlessOnOff,
		neutral:  func(s Settings) bool { return !s.Anneals() },
	})
	Beta = add(Setting{
		Name: "beta", Default: formatNumber(hopfield.DefaultBeta), Affects: Training,
		Usual: "0.01,0.02,0.05,0.1,0.2,0.5,1,2,5,10",
		Help:  "how sharply " + rulesWithBeta() + " picks one pattern; low values end on blends",
		control: number(func(s *Settings) *float64 { return &s.Beta }, 1e-6,
			0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4, 8, 16, 32, 64, 128),
		disabled: unlessBeta,
	})
	SelfWeights = add(Setting{
		Name: "self-weights", Default: "off", Affects: Training,
		Help:     "let each node have a weight to itself",
		control:  toggle(func(s *Settings) *bool { return &s.SelfWeights }),
		disabled: unlessSelfWeights,
		neutral:  func(s Settings) bool { return !s.SelfWeights },
	})
	Coding = add(Setting{
		Name: "coding", Default: Own, Affects: Training, term: "%s",
		Help: "off is -1 (bipolar) or 0 (binary); the rule's own is bipolar but for covariance",
		control: choice(func(s *Settings) *hopfield.Coding { return &s.Coding },
			[]hopfield.Coding{"", hopfield.Bipolar, hopfield.Binary}),
		disabled: unlessWeights,
		neutral:  func(s Settings) bool { return s.Coding != hopfield.Binary },
	})
	Threshold = add(Setting{
		Name: "threshold", Default: Own, Affects: Training, Usual: "0:1:0.1",
		Help:     "the input that turns a node on: in units of N, or as it is for given weights",
		control:  optionalNumber(func(s *Settings) **float64 { return &s.Threshold }),
		disabled: unlessOneThreshold,
		neutral:  func(s Settings) bool { return s.Threshold == nil || *s.Threshold == 0 },
	})
	Thresholds = add(Setting{
		Name: "thresholds", Default: Off, Affects: Training, IsRare: true,
		Help: "a threshold for each node, as in 0.5,-1,0",
		control: list(func(s *Settings) (*[]float64, *string) { return &s.Thresholds, &s.thresholdsText },
			readThreshold),
		disabled: unlessWeights,
		neutral:  func(s Settings) bool { return s.Thresholds == nil },
	})
	Degrade = add(Setting{
		Name: "degrade", Default: "0%", Affects: Cutting, term: "%s cut",
		Help:     "the chance that each weight is cut",
		control:  share(func(s *Settings) *float64 { return &s.Degrade }),
		disabled: unlessWeights,
		neutral:  func(s Settings) bool { return s.Degrade == 0 },
	})
	Directed = add(Setting{
		Name: "directed", Default: "off", Affects: RandomWeights | Cutting,
		Help:     "cut, or draw, the two directions of a weight apart",
		control:  toggle(func(s *Settings) *bool { return &s.Directed }),
		disabled: unlessWeightsAreDrawnOrCut,
		neutral:  func(s Settings) bool { return !s.Directed },
	})
	Degree = add(Setting{
		Name: "degree", Default: "3", Affects: Training, Usual: "2:5:1",
		Help:     "the power in the energy of the dense rule",
		control:  whole(func(s *Settings) *int { return &s.Degree }, 2, hopfield.MaxDegree),
		disabled: unlessDegree,
	})
	Seed = add(Setting{
		Name: "seed", Default: "1", Affects: RandomPatterns | RandomWeights | Cutting | Cueing | Running,
		Help:    "picks every random draw",
		control: whole(func(s *Settings) *hopfield.Seed { return &s.Seed }, 0, math.MaxInt64),
	})
	MaxSweeps = add(Setting{
		Name: "max-sweeps", Default: "100", Affects: Running, Usual: "1,2,3,5,10",
		Help: "a run stops after visiting the nodes so many times over",
		control: whole(func(s *Settings) *int { return &s.MaxSweeps }, 1, 1_000_000,
			1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
	})
	Count = add(Setting{
		Name: "count", Default: "5", Affects: RandomPatterns,
		Help:    "the number of random patterns",
		control: whole(func(s *Settings) *int { return &s.Count }, 1, patterns.MaxPatterns),
	})
	Nodes = add(Setting{
		Name: "nodes", Default: "100", Affects: RandomPatterns, Usual: "100,400,1600",
		Help: "the number of nodes in a random pattern",
		control: whole(func(s *Settings) *int { return &s.Nodes }, 1, patterns.MaxNodes,
			1, 2, 3, 4, 9, 16, 25, 36, 64, 100, 144, 256, 400, 576, 1024, 2304, 4096),
	})
	Activity = add(Setting{
		Name: "activity", Default: "50%", Affects: RandomPatterns, Usual: "0.1:0.9:0.1",
		Help:    "the chance that a node of a random pattern is on",
		control: share(func(s *Settings) *float64 { return &s.Activity }),
	})
)
