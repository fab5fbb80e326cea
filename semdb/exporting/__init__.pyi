from .conllu import export_conllu as export_conllu
from .destination import picture_file as picture_file
from .matrix import export_matrix as export_matrix
from .neighbors import export_neighbors as export_neighbors
from .triples import export_triples as export_triples
from .triples import iterate_triples as iterate_triples
from .vectors import export_vectors as export_vectors
