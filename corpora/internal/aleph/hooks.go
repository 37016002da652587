package aleph

import "github.com/thicket/thicket/thickness/popper/space"

func (f *File) addBackground(b *space.Bias) error {
	b.Background = f.Background()
	for _, clause := range b.Background {
		if clause.Head.Is("false", 0) || clause.Head.Is("prune", 1) {
			return clause.Position.Errorf("this build cannot evaluate %v", clause.Head.Symbol())
		}
	}
	return nil
}
