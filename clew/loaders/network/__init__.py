"""Networks from CSV, TSV, JSON, GraphML, data frames and networkx graphs."""
