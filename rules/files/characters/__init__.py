"""Reading characters and tables from what people paste and upload."""
