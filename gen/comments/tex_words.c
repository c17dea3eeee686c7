#include "comments/tex_words.h"

#include <glib.h>
#include <string.h>

/* Each list holds `name:value` items, or a bare name that is its own value, between spaces. */
static const struct {
    TsTexRole role;
    const char *words;
} WORDS[] = {
    {TS_TEX_IDENTIFIER,
     " alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ"
     " iota:ι kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π varpi:ϖ rho:ρ varrho:ϱ sigma:σ varsigma:ς"
     " tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ hbar:ℏ imath:ı "},
    {TS_TEX_UPRIGHT,
     " Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω infty:∞"
     " partial:∂ nabla:∇ emptyset:∅ Re:ℜ Im:ℑ aleph:ℵ top:⊤ bot:⊥ dagger:† angle:∠ %:% #:# $:$"
     " _:_ &:&amp; "},
    {TS_TEX_OPERATOR,
     " times:× cdot:⋅ div:÷ pm:± mp:∓ ast:∗ star:⋆ circ:∘ bullet:∙ oplus:⊕ otimes:⊗ odot:⊙ le:≤"
     " leq:≤ leqslant:⩽ ge:≥ geq:≥ geqslant:⩾ ne:≠ neq:≠ ll:≪ gg:≫ lt:&lt; gt:&gt; approx:≈ sim:∼"
     " simeq:≃ cong:≅ equiv:≡ propto:∝ in:∈ notin:∉ ni:∋ subset:⊂ subseteq:⊆ supset:⊃ supseteq:⊇"
     " cup:∪ cap:∩ setminus:∖ backslash:∖ wedge:∧ land:∧ vee:∨ lor:∨ neg:¬ lnot:¬ forall:∀"
     " exists:∃ to:→ rightarrow:→ leftarrow:← gets:← leftrightarrow:↔ Rightarrow:⇒ Leftarrow:⇐"
     " Leftrightarrow:⇔ longrightarrow:⟶ implies:⟹ iff:⟺ mapsto:↦ uparrow:↑ downarrow:↓ ldots:…"
     " dots:… hdots:… cdots:⋯ vdots:⋮ ddots:⋱ prime:′ perp:⊥ parallel:∥ mid:∣ vert:| lvert:|"
     " rvert:| Vert:‖ lVert:‖ rVert:‖ |:‖ langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ {:{"
     " }:} lbrace:{ rbrace:} lbrack:[ rbrack:] int:∫ iint:∬ oint:∮ bmod:mod mod:mod "},
    {TS_TEX_LARGE, " sum:∑ prod:∏ coprod:∐ bigcup:⋃ bigcap:⋂ bigoplus:⨁ bigotimes:⨂ lim max min"
                   " sup inf "},
    {TS_TEX_FUNCTION, " sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln"
                      " lg det dim ker deg gcd arg Pr "},
    {TS_TEX_SPACE, " ,:0.17em ::0.22em ;:0.28em !:0 quad:1em qquad:2em "},
    {TS_TEX_ACCENT, " hat:^ widehat:^ bar:¯ overline:‾ vec:→ tilde:~ widetilde:~ dot:˙ ddot:¨"
                    " overbrace:⏞ "},
    {TS_TEX_UNDER, " underline:_ underbrace:⏟ "},
    {TS_TEX_FONT, " mathbf:b boldsymbol:b bm:b mathrm:r operatorname:r mathsf:r mathtt:r mathit:i"
                  " mathbb:d mathcal:c mathscr:c "},
    {TS_TEX_SWITCH, " bf:b rm:r it:i cal:c "},
    {TS_TEX_TEXT, " text textrm textbf textit texttt mbox hbox "},
    {TS_TEX_FRACTION, " frac dfrac tfrac cfrac "},
    {TS_TEX_BINOMIAL, " binom "},
    {TS_TEX_ROOT, " sqrt "},
    {TS_TEX_LEFT, " left "},
    {TS_TEX_BEGIN, " begin "},
    {TS_TEX_IGNORED, " displaystyle textstyle scriptstyle limits nolimits nonumber hline big Big"
                     " bigg Bigg bigl bigr Bigl Bigr biggl biggr "},
};

TsTexWord ts_tex_word(const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        for (const char *item = WORDS[i].words + 1; *item; item = strchr(item, ' ') + 1) {
            if (strncmp(item, name, length) != 0 || (item[length] != ':' && item[length] != ' '))
                continue;
            const char *value = item[length] == ':' ? item + length + 1 : item;
            return (TsTexWord){WORDS[i].role, value, (int)strcspn(value, " ")};
        }
    }
    return (TsTexWord){TS_TEX_UNKNOWN, "", 0};
}
