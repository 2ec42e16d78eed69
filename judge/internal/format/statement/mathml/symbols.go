package mathml

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"queenside/judge/internal/format/statement/tex"
)

// This file has the commands that stand for one symbol or one name. The lists follow a count over contests' archives,
// and then the rest of what LaTeX and amssymb have in common use.

type symbol struct {
	text, latex string
	class       class
}

var symbolTables = map[class]string{
	ordinary: `
		alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ varkappa ϰ
		lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ
		chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω
		varGamma 𝛤 varDelta 𝛥 varTheta 𝛩 varLambda 𝛬 varSigma 𝛴 varPhi 𝛷 varOmega 𝛺
		ell ℓ infty ∞ infin ∞ emptyset ∅ empty ∅ varnothing ∅ partial ∂ nabla ∇ aleph ℵ hbar ℏ imath ı jmath ȷ Re ℜ Im ℑ
		wp ℘ forall ∀ exists ∃ exist ∃ nexists ∄ neg ¬ lnot ¬ top ⊤ bot ⊥ angle ∠ measuredangle ∡ triangle △ prime ′
		triangledown ▽ square □ Box □ blacksquare ■ blacktriangle ▲ blacktriangledown ▼ lozenge ◊ Diamond ◇ bigstar ★
		clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠ flat ♭ natural ♮ sharp ♯ checkmark ✓ complement ∁ surd √
		backslash \ vert | | ‖ Vert ‖ % % $ $ & & # # _ _ degree ° S § vdots ⋮ ddots ⋱ N ℕ Z ℤ Q ℚ R ℝ C ℂ`,
	inner: `ldots … dots … dotsc … dotso … mathellipsis … cdots ⋯ dotsb ⋯ dotsm ⋯ dotsi ⋯`,
	binary: `
		times × cdot ⋅ centerdot ⋅ div ÷ pm ± plusmn ± mp ∓ ast ∗ star ⋆ circ ∘ bullet ∙ diamond ⋄ oplus ⊕ ominus ⊖
		otimes ⊗ oslash ⊘ odot ⊙ bigcirc ◯ land ∧ wedge ∧ and ∧ lor ∨ vee ∨ or ∨ veebar ⊻ barwedge ⊼ cup ∪ cap ∩ uplus ⊎
		sqcup ⊔ sqcap ⊓ setminus ∖ smallsetminus ∖ And & dagger † ddagger ‡ amalg ⨿ wr ≀ bigtriangleup △
		bigtriangledown ▽ triangleleft ◃ triangleright ▹ boxplus ⊞ boxminus ⊟ boxtimes ⊠ ltimes ⋉ rtimes ⋊ bmod mod`,
	relation: `
		le ≤ leq ≤ leqq ≦ leqslant ⩽ ge ≥ geq ≥ geqq ≧ geqslant ⩾ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ lll ⋘ ggg ⋙ nless ≮
		ngtr ≯ nleq ≰ ngeq ≱ lneq ⪇ gneq ⪈ lesssim ≲ gtrsim ≳ equiv ≡ approx ≈ thickapprox ≈ sim ∼ thicksim ∼ nsim ≁
		simeq ≃ cong ≅ ncong ≇ asymp ≍ doteq ≐ triangleq ≜ coloneqq ≔ coloneq ≔ eqqcolon ≕ propto ∝ prec ≺ succ ≻
		preceq ⪯ succeq ⪰ preccurlyeq ≼ succcurlyeq ≽ in ∈ isin ∈ notin ∉ ni ∋ owns ∋ subset ⊂ supset ⊃ subseteq ⊆
		supseteq ⊇ subsetneq ⊊ supsetneq ⊋ subsetneqq ⫋ nsubseteq ⊈ nsupseteq ⊉ sqsubset ⊏ sqsupset ⊐ sqsubseteq ⊑
		sqsupseteq ⊒ mid ∣ nmid ∤ parallel ∥ nparallel ∦ perp ⟂ vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ bowtie ⋈ smile ⌣
		frown ⌢ therefore ∴ because ∵ to → rightarrow → rarr → gets ← leftarrow ← larr ← leftrightarrow ↔ uparrow ↑
		downarrow ↓ updownarrow ↕ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ Uparrow ⇑ Downarrow ⇓ Updownarrow ⇕
		longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸ Longleftrightarrow ⟺
		implies ⟹ impliedby ⟸ iff ⟺ mapsto ↦ longmapsto ⟼ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ leadsto ⇝
		rightsquigarrow ⇝ hookrightarrow ↪ hookleftarrow ↩ nrightarrow ↛ nleftarrow ↚ nRightarrow ⇏ twoheadrightarrow ↠
		rightleftharpoons ⇌ rightleftarrows ⇄ leftrightarrows ⇆ dashrightarrow ⇢ circlearrowleft ↺ circlearrowright ↻
		curvearrowleft ↶ curvearrowright ↷`,
	opening:     `{ { [ [ lbrace { lbrack [ lparen ( langle ⟨ lang ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖ llbracket ⟦`,
	closing:     `} } ] ] rbrace } rbrack ] rparen ) rangle ⟩ rang ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖ rrbracket ⟧`,
	punctuation: `colon :`,
	large: `
		sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigsqcup ⨆ biguplus ⨄ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂
		bigodot ⨀ int ∫ iint ∬ iiint ∭ oint ∮`,
}

const (
	functionNames = `log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth arg deg dim hom ker
		lcm`
	// functionsWithLimits have their scripts beneath them in a formula that stands on its own line.
	functionsWithLimits = `max min lim limsup liminf sup inf gcd det Pr argmax argmin`
)

// notInLaTeX has the commands that only KaTeX, MathJax or further packages have, and what stands in for each.
const notInLaTeX = `
	omicron o infin \infty empty \emptyset exist \exists degree {^\circ} N \mathbb{N} Z \mathbb{Z} Q \mathbb{Q}
	R \mathbb{R} C \mathbb{C} plusmn \pm and \land or \lor lt < gt > coloneqq \mathrel{:=} coloneq \mathrel{:=}
	eqqcolon \mathrel{=:} isin \in rarr \to larr \gets [ [ ] ] lparen ( rparen ) lang \langle rang \rangle
	llbracket \mathopen{[\![} rrbracket \mathclose{]\!]} lcm \operatorname{lcm} argmax \operatorname*{argmax}
	argmin \operatorname*{argmin}`

// symbols has each by its command, and by its own character.
var symbols = sync.OnceValue(func() map[string]symbol {
	all := map[string]symbol{}
	standIns := tex.Table(notInLaTeX)
	for class := range large + 1 {
		table := tex.Table(symbolTables[class])
		for _, command := range slices.SortedFunc(maps.Keys(table), longestFirst) {
			text := table[command]
			all[command] = symbol{text: text, latex: cmp.Or(standIns[command], command), class: class}
			if utf8.RuneCountInString(text) == 1 && len(text) > 1 && text != "‖" {
				all[text] = all[command]
			}
		}
	}
	for class, chars := range map[class]string{
		binary: "+", relation: "=<>:", opening: "([", closing: ")]!?", punctuation: ",;",
	} {
		for _, char := range chars {
			all[string(char)] = symbol{text: string(char), latex: string(char), class: class}
		}
	}
	all["-"] = symbol{text: "−", latex: "-", class: binary}
	all["−"] = all["-"]
	all["*"] = symbol{text: "∗", latex: "*", class: binary}
	all["·"] = all[`\cdot`]
	for name := range strings.FieldsSeq(functionNames + " " + functionsWithLimits) {
		all[`\`+name] = symbol{text: name, latex: cmp.Or(standIns[`\`+name], `\`+name), class: function}
	}
	return all
})

// longestFirst leaves a character with the shortest of its commands.
func longestFirst(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(b, a)) }

const controlSpace = `\ `

// spaces are in ems.
var spaces = map[string]float64{
	`\,`: 0.167, `\thinspace`: 0.167, `\:`: 0.222, `\>`: 0.222, `\medspace`: 0.222, `\;`: 0.278, `\thickspace`: 0.278,
	controlSpace: 0.333, `\space`: 0.333, "~": 0.333, `\enspace`: 0.5, `\quad`: 1, `\qquad`: 2, `\!`: 0,
	`\negthinspace`: 0,
}

// accents go over their argument. Those that are wide stretch to its width.
var (
	accents = sync.OnceValue(func() map[string]string {
		return tex.Table("hat ˆ tilde ˜ bar ¯ vec → dot ˙ ddot ¨ check ˇ breve ˘ acute ´ grave ` mathring ˚")
	})
	wideAccents = sync.OnceValue(func() map[string]string {
		return tex.Table(`widehat ˆ widetilde ˜ overrightarrow → overleftarrow ← overleftrightarrow ↔ overarc ⌢`)
	})
	longArrows = sync.OnceValue(func() map[string]string {
		return tex.Table(`xrightarrow ⟶ xleftarrow ⟵ xleftrightarrow ⟷
			xRightarrow ⟹ xLeftarrow ⟸ xmapsto ⟼ xlongequal =`)
	})
)
