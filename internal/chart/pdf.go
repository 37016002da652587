package chart

import (
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// outlinedPDF draws text as outlines, since vgpdf's own text has no ω.
type outlinedPDF struct{ *vgpdf.Canvas }

func (c outlinedPDF) FillString(face font.Face, at vg.Point, text string) {
	// Asking for this many pixels to the em gives the outlines in font units.
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	scale := face.Font.Size / vg.Length(em)
	var path vg.Path
	letters := []rune(text)
	for i, letter := range letters {
		index, _ := face.Face.GlyphIndex(nil, letter)           // else glyph 0, an empty box
		segments, _ := face.Face.LoadGlyph(nil, index, em, nil) // else no ink
		left := at.X + face.Width(string(letters[:i+1])) - face.Width(string(letter))
		for _, segment := range segments {
			var p [3]vg.Point
			for j, arg := range segment.Args {
				p[j] = vg.Point{X: left + scale*vg.Length(arg.X), Y: at.Y - scale*vg.Length(arg.Y)}
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(p[0])
			case sfnt.SegmentOpLineTo:
				path.Line(p[0])
			case sfnt.SegmentOpQuadTo:
				path.QuadTo(p[0], p[1])
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(p[0], p[1], p[2])
			}
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
