"""Colours for charts."""

# From Okabe and Ito's palette and Paul Tol's muted one, both made for colour-blind readers. Their yellows are left out,
# since they hardly show on white.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#882255", "#56B4E9", "#D55E00", "#332288", "#CC79A7")
GREY = "#BBBBBB"
