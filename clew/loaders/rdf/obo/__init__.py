"""OBO as releases write it. fastobo maps it to OWL, but reads only faultless OBO 1.4."""
