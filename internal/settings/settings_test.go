package settings

import (
	"testing"

	"example.com/hopnet/patterns"
)

func readsBack(s Settings) bool {
	again, err := s.Values().Apply(Settings{})
	return err == nil && again.Equal(s)
}

func TestEverySettingReadsWhatItWrites(t *testing.T) {
	for _, setting := range All() {
		s := Defaults()
		if err := setting.Parse(&s, setting.Default); err != nil || setting.Format(s) != setting.Default {
			t.Errorf("%s: the default %q became %q, %v", setting.Name, setting.Default, setting.Format(s), err)
		}
		for _, direction := range []int{1, -1, -1, 1} {
			for range 25 {
				setting.Step(&s, direction)
				if text := setting.Format(s); !readsBack(s) || text == "-0" || len(text) > 11 {
					t.Fatalf("%s = %s does not read back", setting.Name, text)
				}
			}
		}
		for _, bad := range []string{"", "NaN", "Inf", "much", "-1e99", "1e400"} {
			if setting.Parse(&s, bad) == nil {
				t.Errorf("%s accepts %q", setting.Name, bad)
			}
		}
	}
}

func TestAChangeShowsInTheKeyOfEachStageThatItAffects(t *testing.T) {
	for _, setting := range All() {
		changed := Defaults()
		setting.Step(&changed, 1)
		if setting.Kind == List && setting.Parse(&changed, "2,1") != nil {
			t.Errorf("%s takes no list", setting.Name)
		}
		for stage := RandomPatterns; stage <= Running; stage <<= 1 {
			differs := changed.Key(stage) != Defaults().Key(stage)
			if differs != (setting.Affects&stage != 0) || setting.Affects == 0 {
				t.Errorf("%s: the key of stage %d differs: %v", setting.Name, stage, differs)
			}
		}
	}
}

func TestSharesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"0.07", "7%", " 7 %", "0,07", ".07", "7e-2"} {
		if s, err := (Values{"noise": text}).Apply(Settings{}); err != nil || s.Noise != 0.07 {
			t.Errorf("%q: %v, %v", text, s.Noise, err)
		}
	}
}

func TestOtherDamageTakesThePlaceOfNoise(t *testing.T) {
	for want, values := range map[patterns.Damage]Values{
		{Noise: 0.2}:           {"seed": "2"},
		{Flips: 3}:             {"flips": "3"},
		{Shift: 1, Noise: 0.1}: {"shift": "1", "noise": "10%"},
		{Mask: patterns.Mask{Side: patterns.Top, Share: 0.25}}: {"mask": "top:25%"},
	} {
		if s, err := values.Apply(Defaults()); err != nil || s.Damage != want {
			t.Errorf("%v gave %+v, %v", values, s.Damage, err)
		}
	}
}

func TestAMisspeltSettingIsRefused(t *testing.T) {
	if _, err := (Values{"nois": "1"}).Apply(Defaults()); err == nil {
		t.Error("it passed")
	}
}

func FuzzValues(f *testing.F) {
	f.Add("5%")
	f.Add("top:0.5")
	f.Fuzz(func(t *testing.T, text string) {
		for _, setting := range All() {
			if s := Defaults(); setting.Parse(&s, text) == nil && !readsBack(s) {
				t.Fatalf("%s = %q does not read back", setting.Name, text)
			}
		}
	})
}
