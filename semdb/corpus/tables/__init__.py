"""Rows and headers, from CSV files and spreadsheets."""
